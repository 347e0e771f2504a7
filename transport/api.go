package transport

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"

	"tronio/internal/game/setup"
	"tronio/internal/net/budget"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

// Error codes that only HTTP has.
const badRequest, forbidden, noRoute, wrongMethod = "bad_request", "forbidden", "not_found", "method_not_allowed"

const apiRoot = "/api/"

var statusOf = map[string]int{
	badRequest: http.StatusBadRequest, forbidden: http.StatusForbidden, wire.RoomNotFound: http.StatusNotFound,
	wire.RateLimited: http.StatusTooManyRequests, wire.ServerFull: http.StatusTooManyRequests,
	wire.Unavailable: http.StatusServiceUnavailable, wire.Busy: http.StatusServiceUnavailable,
	wire.PasswordNeeded: http.StatusUnauthorized, wire.Banned: http.StatusForbidden,
	noRoute: http.StatusNotFound, wrongMethod: http.StatusMethodNotAllowed,
}

// apiError is a wire.Error without its type.
type apiError struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Until   int64  `json:"until,omitempty"`
}

func (s *Server) routeAPI() {
	modes := wire.DescribeModes(s.options.modes)
	modes[slices.Index(s.options.modes.Names(), s.options.Mode)].Default = true
	s.apiRoutes.Handle("GET /api/modes", s.api(http.StatusOK, func(*http.Request) (any, *wire.Error) { return modes, nil }))
	s.apiRoutes.Handle("GET /api/scores", s.api(http.StatusOK, s.listScores))
	s.apiRoutes.Handle("POST /api/rooms", s.api(http.StatusCreated, s.restricted(s.createRoom)))
	s.apiRoutes.Handle("GET /api/rooms", s.api(http.StatusOK, s.restricted(s.listRooms)))
	s.apiRoutes.Handle("GET /api/rooms/{code}", s.api(http.StatusOK, s.restricted(s.describeRoom)))
	s.apiRoutes.Handle("GET /api/rooms/{code}/invitation", s.api(http.StatusOK, s.restricted(s.invite)))
	s.apiRoutes.Handle("OPTIONS /api/", s.api(http.StatusOK, func(*http.Request) (any, *wire.Error) { return struct{}{}, nil }))
	s.apiRoutes.HandleFunc("/", s.serveUnrouted) // The pattern apiRoot would not match /api%2Frooms.
}

// serveUnrouted stands in for the ServeMux's own 404 and 405, which are plain text.
func (s *Server) serveUnrouted(w http.ResponseWriter, r *http.Request) {
	problem := wire.Errorf(noRoute, "the API has no such path; see /api/rooms and /api/modes")
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodPost} {
		if _, pattern := s.apiRoutes.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	if allowed != nil {
		allow := strings.Join(append(allowed, http.MethodOptions), ", ")
		w.Header().Set("Allow", allow)
		problem = wire.Errorf(wrongMethod, "the method must be one of %s", allow)
	}
	s.api(0, func(*http.Request) (any, *wire.Error) { return nil, problem }).ServeHTTP(w, r)
}

// api turns a function into a JSON route, for the origins that may play.
func (s *Server) api(success int, answer func(*http.Request) (any, *wire.Error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Type", "application/json")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		var body any
		status := success
		problem := wire.Errorf(forbidden, originRefusal)
		if s.options.allowsOrigin(r) {
			if origin := r.Header.Get("Origin"); origin != "" {
				header.Set("Access-Control-Allow-Origin", origin)
				header.Set("Access-Control-Allow-Headers", "Content-Type, "+wire.PasswordHeader+", "+wire.DeviceHeader)
			}
			problem = tooMuchWork()
			if s.options.budget.Work.Spend(s.options.clientAddress(r), budget.Request) {
				body, problem = answer(r)
			}
		}
		if problem != nil {
			status = statusOf[problem.Code]
			body = apiError{problem.Code, problem.Message, problem.Until}
		}
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body) // It fails only if the client has gone.
	})
}

func (s *Server) readSettings(r *http.Request) (wire.RoomSettings, *wire.Error) {
	settings := setup.Default(s.options.modes)
	body, err := io.ReadAll(io.LimitReader(r.Body, maxMessageBytes+1))
	if err != nil || len(body) > maxMessageBytes {
		return settings, wire.Errorf(badRequest, "the body must arrive whole, and be at most %d bytes", maxMessageBytes)
	}
	change, err := wirejson.DecodeRoomChange(body)
	if err == nil {
		settings, err = setup.Apply(s.options.modes, settings, change)
	}
	if err != nil {
		return settings, wire.Errorf(badRequest, "%v", err)
	}
	return settings, nil
}

type created struct {
	Code string `json:"code"`
}

// createRoom opens a room on the node with the least load, or else on this one.
func (s *Server) createRoom(r *http.Request) (any, *wire.Error) {
	settings, refusal := s.readSettings(r)
	if refusal == nil {
		refusal = s.rooms.allowCreation(s.options.clientAddress(r))
	}
	if refusal != nil {
		return nil, refusal
	}
	code := s.rooms.placement.CreateElsewhere(r.Context(), settings)
	if code == "" {
		code, refusal = s.createHere(r.Context(), settings)
	}
	return created{code}, refusal
}

func (s *Server) createHere(ctx context.Context, settings wire.RoomSettings) (code string, refusal *wire.Error) {
	if refusal := s.options.refuseIfBusy(); refusal != nil {
		return "", refusal
	}
	r, refusal := s.rooms.create(ctx, settings)
	if refusal != nil {
		return "", refusal
	}
	return r.name, nil
}

func (s *Server) listRooms(*http.Request) (any, *wire.Error) { return s.rooms.public(), nil }

func (s *Server) describeRoom(r *http.Request) (any, *wire.Error) {
	found, refusal := s.rooms.lookUp(r.Context(), s.options.clientAddress(r), r.PathValue("code"))
	if refusal != nil {
		return nil, refusal
	}
	return s.rooms.summary(r.Context(), found), nil
}
