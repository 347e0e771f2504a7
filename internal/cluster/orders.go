package cluster

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"
)

const peerOrders = "/cluster/orders"

// orderLimits leave a node time to hand its rooms over, and bytes to list all of its players.
var orderLimits = askLimits{&http.Client{Timeout: 5 * time.Second, Transport: peerClient.Transport}, 256 << 20}

// RouteOrders adds the route on which another node passes on what its operator has asked for.
func RouteOrders[Order, Report any](m *Member, routes *http.ServeMux, obey func(Order) Report) {
	if !m.Shared() {
		return
	}
	routes.Handle("POST "+peerOrders, m.forPeers(func(r *http.Request) (any, int) {
		var order Order
		if json.NewDecoder(io.LimitReader(r.Body, maxAnswerBytes)).Decode(&order) != nil {
			return nil, http.StatusBadRequest
		}
		return obey(order), http.StatusOK
	}))
}

// Others returns the other nodes.
func (m *Member) Others() (others []Node) {
	for _, node := range m.Nodes() {
		if node.ID != m.ID {
			others = append(others, node)
		}
	}
	return others
}

// Order sends an order to another node, reads its report, and reports whether it answered.
func (m *Member) Order(ctx context.Context, node Node, order, report any) bool {
	return m.reached(node, orderLimits.ask(ctx, node, http.MethodPost, peerOrders, order, report))
}
