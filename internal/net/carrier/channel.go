package carrier

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"strings"
	"sync"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"tronio/internal/wire"
)

const (
	// maxChannels bounds the data channels, each of which takes 250 KB and 17 goroutines.
	maxChannels = 2000
	// maxBuffered is the bytes that may wait on a channel, unsent or unacknowledged.
	maxBuffered = 128 << 10
)

// errBusy is the error for one data channel too many.
var errBusy = errors.New("the server has all the data channels that it can take")

func (p *Port) startWebRTC(local *net.UDPAddr) error {
	// Strangers can make pion complain as often as they like, so its log is only for debugging.
	logs := &logging.DefaultLoggerFactory{
		Writer:          slog.NewLogLogger(p.log.With("library", "pion").Handler(), slog.LevelDebug).Writer(),
		DefaultLogLevel: logging.LogLevelWarn,
	}
	settings := webrtc.SettingEngine{LoggerFactory: logs}
	// A lite agent only ever answers, so an offer cannot aim the server at anybody.
	settings.SetLite(true)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	settings.SetIncludeLoopbackCandidate(true)
	// Otherwise SCTP takes loss for congestion, and freezes for seconds.
	settings.SetSCTPMinCwnd(maxBuffered)
	settings.SetSCTPMaxMessageSize(2 * maxDatagram)
	settings.SetSCTPMaxReceiveBufferSize(maxBuffered)
	if p.public.Addr().IsValid() {
		if err := settings.SetICEAddressRewriteRules(webrtc.ICEAddressRewriteRule{
			External: []string{p.public.Addr().String()}, AsCandidateType: webrtc.ICECandidateTypeHost, Mode: webrtc.ICEAddressRewriteAppend,
			OriginalPort: local.Port, NewPort: int(p.public.Port()),
		}); err != nil {
			return err
		}
	}
	p.startGathering() // Nothing fails from here on, so an error leaves the socket to its owner.
	p.mux = webrtc.NewICEUDPMux(logs.NewLogger("ice"), shared{p.socket, p})
	settings.SetICEUDPMux(p.mux)
	p.api = webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithMediaEngine(&webrtc.MediaEngine{}))
	return nil
}

type channelPeer struct {
	port       *Port
	connection *webrtc.PeerConnection
	channel    *webrtc.DataChannel
	closed     sync.Once
}

// Answer is Bind for a page's WebRTC offer. The page must make a negotiated channel
// with ID 0 that is unordered and never resends.
func (p *Port) Answer(ctx context.Context, offer string, receive func(packet []byte)) (Peer, *wire.Datagrams, error) {
	if p.channels.Load() >= maxChannels {
		return nil, nil, errBusy
	}
	connection, err := p.api.NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return nil, nil, err
	}
	p.channels.Add(1)
	p.gatherer.rouse()
	peer := &channelPeer{port: p, connection: connection}
	if err := peer.negotiate(ctx, offer, receive); err != nil {
		peer.Close()
		return nil, nil, err
	}
	return peer, &wire.Datagrams{Type: wire.TypeDatagrams, Answer: connection.LocalDescription().SDP}, nil
}

func (peer *channelPeer) negotiate(ctx context.Context, offer string, receive func(packet []byte)) (err error) {
	c := peer.connection
	options := &webrtc.DataChannelInit{Ordered: new(false), MaxRetransmits: new(uint16(0)), Negotiated: new(true), ID: new(uint16(0))}
	if peer.channel, err = c.CreateDataChannel("", options); err != nil {
		return err
	}
	peer.channel.OnMessage(func(message webrtc.DataChannelMessage) { receive(message.Data) })
	c.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed {
			peer.Close()
		}
	})
	if err := c.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: withoutAddresses(offer)}); err != nil {
		return err
	}
	answer, err := c.CreateAnswer(nil)
	if err != nil {
		return err
	}
	gathered := webrtc.GatheringCompletePromise(c)
	if err := c.SetLocalDescription(answer); err != nil {
		return err
	}
	select {
	case <-gathered:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// withoutAddresses drops an offer's candidates, and any claim to be lite, which would put
// the server in charge of trying them. The page's address comes with its first datagram.
func withoutAddresses(offer string) string {
	var kept strings.Builder
	for line := range strings.FieldsFuncSeq(offer, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if !strings.Contains(line, "candidate") && !strings.Contains(line, "ice-lite") {
			kept.WriteString(line + "\r\n")
		}
	}
	return kept.String()
}

func (peer *channelPeer) Send(packet []byte) {
	if peer.channel.BufferedAmount() < maxBuffered {
		_ = peer.channel.Send(packet) // It fails until the channel opens, and after it closes.
	}
}

// Queue sends at once, as WebRTC writes to the socket by itself.
func (peer *channelPeer) Queue(_ *Batch, packet []byte) { peer.Send(packet) }

// Close does not wait, as closing takes a round trip.
func (peer *channelPeer) Close() {
	peer.closed.Do(func() {
		peer.port.closing.Go(func() {
			_ = peer.connection.GracefulClose()
			peer.port.channels.Add(-1)
		})
	})
}
