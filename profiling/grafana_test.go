package profiling

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"tronio/transport"
)

// scrapePlayedServer returns /metrics of a server that a client has played on.
func scrapePlayedServer(t *testing.T) string {
	admin := newTestAdmin(t, AdminConfig{})
	url, _ := serveGame(t, transport.Config{Monitor: admin.Monitor()})
	socket, _, err := websocket.Dial(t.Context(), url+"/socket", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer socket.CloseNow()
	socket.Write(t.Context(), websocket.MessageText, []byte(`{"type":"login","name":"Ann"}`))
	for began := time.Now(); admin.metric("tick_seconds_count") < 1; time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("no room has ticked")
		}
	}

	web := httptest.NewServer(admin)
	defer web.Close()
	response, err := http.Get(web.URL + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return string(text)
}

func TestEveryMetricOfTheDashboardExists(t *testing.T) {
	var dashboard struct {
		Templating struct{ List []struct{ Query string } }
		Panels     []struct {
			Type, Title string
			Targets     []struct{ Expr string }
		}
	}
	data, err := os.ReadFile("../docs/grafana.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &dashboard); err != nil || len(dashboard.Panels) == 0 {
		t.Fatalf("no panels: %v", err)
	}
	served := scrapePlayedServer(t)

	// A metric's name is a word with an underscore that is neither a function nor a variable.
	words := regexp.MustCompile(`\$?\w+_\w+\(?`)
	check := func(where, query string) (metrics int) {
		for _, name := range words.FindAllString(query, -1) {
			if name[0] == '$' || strings.HasSuffix(name, "(") {
				continue
			}
			metrics++
			onlyOnLinux := strings.HasPrefix(name, "process_") && runtime.GOOS != "linux"
			if !onlyOnLinux && !regexp.MustCompile(`(?m)^`+name+`[ {]`).MatchString(served) {
				t.Errorf("%s queries %s, which the server does not have", where, name)
			}
		}
		return metrics
	}
	for _, variable := range dashboard.Templating.List {
		check("a variable", variable.Query)
	}
	for _, panel := range dashboard.Panels {
		metrics := 0
		for _, target := range panel.Targets {
			metrics += check(panel.Title, target.Expr)
		}
		if metrics == 0 && panel.Type != "row" {
			t.Errorf("%s queries no metric", panel.Title)
		}
	}
}

func TestMonitorHandsOutItsOwnSeriesWithoutBuckets(t *testing.T) {
	monitor := newTestAdmin(t, AdminConfig{}).Monitor().(transport.MetricsMonitor)
	monitor.RoomOpened("a").Ticked(tickOf(0, time.Second))
	series := monitor.Metrics()
	if series["tronio_rooms"] != 1 || series[`tronio_system_seconds_sum{system="room"}`] != 1 {
		t.Errorf("series: %v", series)
	}
	for name := range series {
		if !strings.HasPrefix(name, "tronio_") || strings.Contains(name, "bucket") {
			t.Errorf("it has %s", name)
		}
	}
}
