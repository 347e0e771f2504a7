//go:build linux

package soaktest

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/lxzan/gws"
	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"

	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/internal/wire/wirejson"
)

// askForDatagrams logs in, and returns the server's answer to an offer, which may be empty.
func (v visitor) askForDatagrams(ctx context.Context, offer string) (*wire.Datagrams, *channelClient, error) {
	client, err := v.enter(ctx, v.socket("mode=classic"))
	if err != nil {
		return nil, nil, err
	}
	c, answers := &channelClient{Client: client, layer: datagram.NewClient(v.Uint32(), wirejson.Unmarshal), began: time.Now()}, make(chan *wire.Datagrams, 1)
	go client.Read(func(frame []byte, binary bool) {
		if binary {
			c.receive(frame, true)
		} else if message, _ := wire.Parse(frame, wirejson.Unmarshal); message != nil {
			if answer, ok := message.(*wire.Datagrams); ok {
				answers <- answer
			}
		}
	})
	client.Send(wire.Request{Kind: wire.KindDatagrams, Text: offer})
	select {
	case answer := <-answers:
		return answer, c, nil
	case <-ctx.Done():
		return nil, nil, errors.New("the request for datagrams got no answer")
	}
}

// channelClient takes its updates over a WebRTC data channel, as the page does.
type channelClient struct {
	*dial.Client
	channel *webrtc.DataChannel
	began   time.Time

	mu      sync.Mutex
	layer   *datagram.Client
	updates int // while datagrams carried them
}

func (c *channelClient) Datagram(packet []byte) { c.channel.Send(packet) }
func (c *channelClient) Reliable(packet []byte) bool {
	return c.Pass(gws.OpcodeBinary, packet) == nil
}

func (c *channelClient) now() float64 { return time.Since(c.began).Seconds() * 1e3 }

func (c *channelClient) receive(packet []byte, reliable bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.layer.Receive(packet, reliable, c.now())
}

func (c *channelClient) poll() (updates int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for messages := range c.layer.Ready(c.now()) {
		for _, message := range messages {
			if _, ok := message.(*wire.Update); ok && c.layer.Status().Down {
				c.updates++
			}
		}
	}
	c.layer.Flush(c.now(), c)
	return c.updates
}

// openChannel takes three seconds of updates over a data channel, or leaves it half open.
func (v visitor) openChannel(ctx context.Context) error {
	var settings webrtc.SettingEngine
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	page, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return err
	}
	defer page.Close()
	channel, _ := page.CreateDataChannel("", &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))})
	offer, _ := page.CreateOffer(nil)
	page.SetLocalDescription(offer)
	answer, c, err := v.askForDatagrams(ctx, offer.SDP)
	if err != nil || v.IntN(3) == 0 {
		return err
	}
	c.channel = channel
	channel.OnMessage(func(m webrtc.DataChannelMessage) { c.receive(m.Data, false) })
	page.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer.Answer})
	for c.poll() < 90 && ctx.Err() == nil {
		time.Sleep(time.Second / 60)
	}
	return ctx.Err()
}
