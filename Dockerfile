FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -buildvcs=true -trimpath -ldflags='-s -w' -o /out/tronio ./cmd/tronio
# The image has no shell to make the data folder with. A new volume takes its owner and mode.
RUN mkdir -p /out/state && mkdir -m 700 /out/state/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/tronio /tronio
COPY --from=build --chown=65532:65532 /out/state/ /
USER 65532:65532
ENV STATE_DIRECTORY=/data
VOLUME /data
EXPOSE 8080 8890/udp
HEALTHCHECK --interval=10s --timeout=3s CMD ["/tronio", "health"]
ENTRYPOINT ["/tronio"]
