FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -buildvcs=true -trimpath -ldflags='-s -w' -o /out/tronio ./cmd/tronio

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/tronio /tronio
USER 65532:65532
EXPOSE 8080 8890/udp
HEALTHCHECK --interval=10s --timeout=3s CMD ["/tronio", "health"]
ENTRYPOINT ["/tronio"]
