# docker compose up                                  one node, on port 8080
# docker compose --profile public up public          one node with HTTPS, for the name in DOMAIN
# docker compose --profile cluster up proxy          three nodes, NATS and a proxy, on port 8081
#
# For friends' links and datagrams to work, set HOST_IP to this computer's address.
# The console is published on loopback only, because its pprof and metrics need no token.

x-node: &node
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]

x-member: &member
  <<: *node
  profiles: [cluster]
  depends_on: [nats]
  networks: [cluster]

x-member-environment: &member-environment
  TRONIO_NATS: nats://nats:4222
  TRONIO_TRUSTED_PROXIES: 172.30.88.0/24
  TRONIO_PUBLIC_URL: http://${HOST_IP:-127.0.0.1}:8081/
  TRONIO_PUBLIC_UDP: ${HOST_IP:-127.0.0.1}

services:
  tronio:
    <<: *node
    ports: ["8080:8080", "8890:8890/udp", "127.0.0.1:6060:6060"]
    volumes: ["data:/data"]
    environment:
      TRONIO_PUBLIC_URL: http://${HOST_IP:-127.0.0.1}:8080/
      TRONIO_PUBLIC_UDP: ${HOST_IP:-127.0.0.1}
      TRONIO_ADMIN: ":6060"

  # Running this accepts the terms of service of Let's Encrypt.
  public:
    <<: *node
    profiles: [public]
    ports: ["80:80", "443:443", "8890:8890/udp", "127.0.0.1:6060:6060"]
    volumes: ["data:/data"]
    sysctls: { net.ipv4.ip_unprivileged_port_start: 0 }
    environment:
      TRONIO_DOMAIN: ${DOMAIN:-DOMAIN-is-not-set}
      TRONIO_PUBLIC_UDP: ${HOST_IP:-127.0.0.1}
      TRONIO_ADMIN: ":6060"

  node1:
    <<: *member
    ports: ["8891:8891/udp", "127.0.0.1:6061:6060"]
    environment: { <<: *member-environment, TRONIO_UDP: ":8891", TRONIO_ADMIN: ":6060" }
  node2:
    <<: *member
    ports: ["8892:8892/udp"]
    environment: { <<: *member-environment, TRONIO_UDP: ":8892" }
  node3:
    <<: *member
    ports: ["8893:8893/udp"]
    environment: { <<: *member-environment, TRONIO_UDP: ":8893" }

  nats:
    image: nats:2
    command: [--jetstream, --store_dir=/data]
    profiles: [cluster]
    restart: unless-stopped
    networks: [cluster]
    volumes: ["nats:/data"]

  proxy:
    image: caddy:2
    profiles: [cluster]
    restart: unless-stopped
    depends_on: [node1, node2, node3]
    networks: [cluster]
    ports: ["8081:8081"]
    configs: [{ source: caddy, target: /etc/caddy/Caddyfile }]

configs:
  caddy:
    content: |
      :8081 {
      	reverse_proxy node1:8080 node2:8080 node3:8080 {
      		health_uri /readyz
      		health_interval 1s
      		lb_try_duration 5s
      	}
      }

networks:
  cluster:
    ipam: { config: [{ subnet: 172.30.88.0/24 }] }

volumes:
  data:
  nats:
