package invite

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/yeqown/go-qrcode/v2"
)

// maxPageBytes keeps a QR code coarse enough to scan.
const maxPageBytes = 300

// ParsePage reads the address of the game's page, less any query or credentials.
func ParsePage(typed string) (page *url.URL, ok bool) {
	u, err := url.Parse(strings.TrimSpace(typed))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, false
	}
	page = &url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix(strings.TrimSuffix(u.Path, "index.html"), "/") + "/"}
	return page, len(page.String()) <= maxPageBytes
}

// IsLocal reports whether an address leads each computer to itself.
func IsLocal(page *url.URL) bool {
	host := strings.ToLower(page.Hostname())
	address, _ := netip.ParseAddr(host) // A name gives the invalid address.
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || address.IsLoopback() || address.IsUnspecified()
}

// Invitation is a link to a room.
type Invitation struct {
	Link string `json:"link"`
	// QR is the link's QR code as rows of '0' and '1' (dark), with no margin.
	QR []string `json:"qr"`
	// Local is set if the link works only on the server's own computer.
	Local bool `json:"local,omitempty"`
}

// Link returns the address of a room on a page from ParsePage.
func Link(page *url.URL, code string) string { return page.String() + "?room=" + code }

// New returns the invitation to a room by way of a page from ParsePage.
func New(page *url.URL, code string) (*Invitation, error) {
	invitation := &Invitation{Link: Link(page, code), Local: IsLocal(page)}
	qr, err := qrcode.NewWith(invitation.Link, qrcode.WithErrorCorrectionLevel(qrcode.ErrorCorrectionMedium))
	if err != nil {
		return nil, err
	}
	return invitation, qr.Save(rowWriter{&invitation.QR})
}

type rowWriter struct{ rows *[]string }

func (w rowWriter) Write(matrix qrcode.Matrix) error {
	for _, modules := range matrix.Bitmap() {
		row := make([]byte, len(modules))
		for i, dark := range modules {
			row[i] = '0'
			if dark {
				row[i] = '1'
			}
		}
		*w.rows = append(*w.rows, string(row))
	}
	return nil
}

func (rowWriter) Close() error { return nil }
