package dial

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"tronio/internal/net/invite"
	"tronio/internal/wire"
)

// maxAnswerBytes is far more than the longest answer takes, which is a list of modes.
const maxAnswerBytes = 4 << 20

// Refusal is a server's no, with the code and the message of the protocol.
type Refusal wire.Error

func (r *Refusal) Error() string { return r.Message }

// Credentials are the secrets that a login has too. Either may be empty.
type Credentials struct{ Password, Device string }

// Modes asks the server at an address from SocketURL for its modes.
func Modes(ctx context.Context, address string) ([]wire.ModeEntry, error) {
	var modes []wire.ModeEntry
	if err := call(ctx, address, apiCall{method: http.MethodGet, path: "api/modes"}, &modes); err != nil {
		return nil, err
	}
	for _, mode := range modes {
		if mode.Catalog == nil {
			return nil, errors.New("a mode has no name")
		}
		if err := mode.Check(); err != nil {
			return nil, err
		}
	}
	return modes, nil
}

// CreateRoom has the server at an address from SocketURL open a room, and returns the address of
// that room's socket. If the server says no, the error is a *Refusal.
func CreateRoom(ctx context.Context, address string, settings *wire.RoomChange, credentials Credentials) (string, error) {
	socket, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	body, err := json.Marshal(settings)
	if err != nil {
		return "", err
	}

	var created struct{ Code string }
	request := apiCall{method: http.MethodPost, path: "api/rooms", body: body, credentials: credentials}
	if err := call(ctx, address, request, &created); err != nil {
		return "", err
	}
	if created.Code == "" {
		return "", errors.New("the answer has no room code")
	}
	socket.RawQuery = url.Values{"room": {created.Code}}.Encode()
	return socket.String(), nil
}

// Seats asks how many seats the room at an address from CreateRoom has.
func Seats(ctx context.Context, address string, credentials Credentials) (int, error) {
	var summary struct{ MaxPlayers int }
	request := apiCall{method: http.MethodGet, path: "api/rooms/" + url.PathEscape(RoomCode(address)), credentials: credentials}
	err := call(ctx, address, request, &summary)
	return summary.MaxPlayers, err
}

// RoomCode returns the code in an address from SocketURL, or "" if it has none.
func RoomCode(address string) string {
	socket, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return socket.Query().Get("room")
}

// Invitation asks the server at an address from SocketURL for the link to one of its rooms.
func Invitation(ctx context.Context, address, code string, credentials Credentials) (*invite.Invitation, error) {
	page, err := pageURL(address)
	if err != nil {
		return nil, err
	}
	path := "api/rooms/" + url.PathEscape(code) + "/invitation?page=" + url.QueryEscape(page)
	invitation := new(invite.Invitation)
	if err := call(ctx, address, apiCall{method: http.MethodGet, path: path, credentials: credentials}, invitation); err != nil {
		return nil, err
	}
	return invitation, nil
}

// pageURL returns the address of the page that goes with a socket's. It ends in a slash.
func pageURL(address string) (string, error) {
	socket, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	page := url.URL{
		Scheme: strings.Replace(socket.Scheme, "ws", "http", 1),
		Host:   socket.Host,
		Path:   strings.TrimSuffix(socket.Path, "/socket") + "/",
	}
	return page.String(), nil
}

// apiCall is a request whose path starts from the page's.
type apiCall struct {
	method, path string
	body         []byte
	credentials  Credentials
}

// call makes a request, and decodes a successful answer.
func call(ctx context.Context, address string, c apiCall, answer any) error {
	page, err := pageURL(address)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, c.method, page+c.path, bytes.NewReader(c.body))
	if err != nil {
		return err
	}
	if c.body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if password := c.credentials.Password; password != "" {
		request.Header.Set(wire.PasswordHeader, url.PathEscape(password))
	}
	if device := c.credentials.Device; device != "" {
		request.Header.Set(wire.DeviceHeader, url.PathEscape(device))
	}

	// Like the socket, the request goes straight to the server and nowhere else.
	web := http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       connectTimeout,
	}
	response, err := web.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	body := json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes))
	if response.StatusCode == http.StatusOK || response.StatusCode == http.StatusCreated {
		return body.Decode(answer)
	}
	refusal := new(Refusal)
	if body.Decode(refusal) != nil || refusal.Code == "" {
		return fmt.Errorf("the answer has status %d", response.StatusCode)
	}
	return refusal
}
