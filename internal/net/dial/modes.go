package dial

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"tronio/internal/wire"
)

// maxModesBytes is far more than any server's list of modes takes.
const maxModesBytes = 4 << 20

// Modes asks the server at an address from SocketURL for its modes.
func Modes(ctx context.Context, address string) ([]wire.ModeEntry, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	u.Scheme = strings.Replace(u.Scheme, "ws", "http", 1)
	u.Path = strings.TrimSuffix(u.Path, "/socket") + "/api/modes"
	u.RawQuery = ""
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, err
	}

	// Like the socket, the request goes straight to the server and nowhere else.
	web := http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       connectTimeout,
	}
	response, err := web.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the list of modes has status %d", response.StatusCode)
	}

	var modes []wire.ModeEntry
	if err := json.NewDecoder(io.LimitReader(response.Body, maxModesBytes)).Decode(&modes); err != nil {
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
