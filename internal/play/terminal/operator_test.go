package terminal

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tronio/internal/wire"
	"tronio/transport"
)

// operate does one of the operator's acts through the console's routes.
func (s *server) operate(route, body string) {
	s.t.Helper()
	const token = "the-operators-own-token"
	console, err := s.game.Load().Console(transport.ConsoleConfig{Token: token})
	if err != nil {
		s.t.Fatal(err)
	}
	request := httptest.NewRequest(http.MethodPost, "http://127.0.0.1/api/"+route, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	answer := httptest.NewRecorder()
	console.ServeHTTP(answer, request)
	if answer.Code >= http.StatusBadRequest {
		s.t.Fatalf("%s: %d %s", route, answer.Code, answer.Body)
	}
}

func TestOperatorsAnnouncementMuteBanAndClosingAreTold(t *testing.T) {
	t.Parallel()
	s := serve(t, transport.Config{})
	address := s.room(`{}`)
	host := play(t, Options{URL: address})
	host.sees("you host")
	options := Options{URL: address, Device: "the troll's"}
	troll := play(t, options)
	id := troll.sees("2 of 8 seats").id

	s.operate("announcements", `{"text":"`+strings.Repeat("Back soon. ", 26)+`Sorry!"}`)
	host.sees("From the server: Back soon.", "Sorry!")

	s.operate("mutes", fmt.Sprintf(`{"player":%q,"reason":"Spam"}`, id))
	troll.types("thello\r")
	troll.sees("muted", "Spam")

	s.operate("bans", fmt.Sprintf(`{"player":%q,"reason":"Griefing"}`, id))
	nextRun := play(t, options)
	maker := play(t, Options{URL: s.socket(), Device: options.Device, Create: &wire.RoomChange{}})
	for i, p := range []*player{troll, nextRun, maker} {
		if got := p.ended(); !strings.Contains(got, "banned") || !strings.Contains(got, "Griefing") {
			t.Errorf("client %d ended with %q", i, got)
		}
	}

	_, code, _ := strings.Cut(address, "=")
	s.operate("rooms/"+code+"/close", `{"reason":"Bedtime"}`)
	if got := host.ended(); !strings.Contains(got, "closed") || !strings.Contains(got, "Bedtime") {
		t.Errorf("the host ended with %q", got)
	}
}
