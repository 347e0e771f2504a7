package operator

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"

	"tronio/internal/text"
)

const (
	maxBodyBytes = 16 << 10
	// These are in visible characters. The bytes keep a message to a player under 4 KiB.
	maxReason, maxAnnouncement = 200, 300
	maxTextBytes               = 2400
)

// route answers a request with a value for JSON, or refuses it.
type route func(*http.Request) (any, *problem)

// problem is an error, as a route answers it.
type problem struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func fail(status int, code, format string, args ...any) *problem {
	return &problem{status, code, fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) *problem {
	return fail(http.StatusBadRequest, "bad_request", format, args...)
}

func forbidden(message string) *problem { return &problem{http.StatusForbidden, "forbidden", message} }

func notFound(format string, args ...any) *problem {
	return fail(http.StatusNotFound, "not_found", format, args...)
}

func unavailable(format string, args ...any) *problem {
	return fail(http.StatusServiceUnavailable, "unavailable", format, args...)
}

func refuse(w http.ResponseWriter, p *problem) { respond(w, p.status, p) }

func respond(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only if the client has gone.
}

// readBody takes an empty body for an empty object. An unknown field is an error, because a misspelled
// "seconds" would otherwise ban somebody for good.
func readBody(r *http.Request, into any) *problem {
	body, err := io.ReadAll(io.LimitReader(r.Body, maxBodyBytes+1))
	if err != nil || len(body) > maxBodyBytes {
		return badRequest("The body must arrive whole, and be at most %d bytes.", maxBodyBytes)
	}
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	if len(body) == 0 {
		return nil
	}
	if err := json.Unmarshal(body, new(json.RawMessage)); err != nil {
		return badRequest("The body is not JSON: %v.", err)
	}
	if body[0] != '{' {
		return badRequest("The body must be a JSON object.")
	}

	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return badRequest("The field %q cannot be this %.40s.", wrong.Field, wrong.Value)
	}
	if err != nil {
		return badRequest("The body has an %.100s.", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

// cleanText makes one line of what the operator has typed for players. It refuses to cut it short.
func cleanText(field, typed string, characters int) (string, *problem) {
	line := strings.Join(strings.Fields(typed), " ")
	clean := text.Clean(line, characters, maxTextBytes)
	if clean != text.Clean(line, math.MaxInt, math.MaxInt) {
		return "", badRequest("The %s must be at most %d characters.", field, characters)
	}
	return clean, nil
}
