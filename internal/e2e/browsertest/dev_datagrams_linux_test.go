package browsertest

import (
	"net"
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/transport"
)

func TestDevSlidersSlowDatagramsToo(t *testing.T) {
	t.Parallel()
	if !isolated(t) {
		return
	}
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := serveWith(t, transport.Config{Dev: true, UDP: udp, Seed: new(uint64(1))})
	p := open(t, s.url+"/dev", chromedp.EmulateViewport(640, 480), connection("datagram"))
	p.run(`$("#count").value = 2`)
	const onDatagrams = "((path) => path?.up && path.down)(panes[0]?.inside?.seat.socket?.path)"
	p.wait(onDatagrams)

	p.run(`((slider) => (slider.value = 300, slider.dispatchEvent(new Event("input"))))(panes[0].root.querySelector("[name=delay]"))`)
	p.wait("panes[0].inside.seat.socket.rtt >= 300 && %s", onDatagrams)
}
