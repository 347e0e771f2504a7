package transport

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"tronio/internal/scores"
)

// bestToday returns the names and scores that the API has for each mode.
func (s *site) bestToday() string {
	s.t.Helper()
	response, err := s.http().Get("http://game.test/api/scores")
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	var list []scores.Tables
	if err := json.NewDecoder(response.Body).Decode(&list); err != nil {
		s.t.Fatal(err)
	}
	var words []string
	for _, tables := range list {
		words = append(words, tables.Name+"/"+tables.ScoreLabel+":")
		for _, e := range tables.Today {
			words = append(words, fmt.Sprint(e.Name, " ", e.Score))
		}
	}
	return strings.Join(words, " ")
}

// awaitOwnDeath returns the score of the login's next life to end.
func (p *peer) awaitOwnDeath() uint32 {
	p.t.Helper()
	for {
		if dead := p.await("gamePlayerDead").Player; dead.ID == p.login.Player.ID {
			return dead.Score
		}
	}
}

func TestPersonsLifeInADropInArenaIsAHighScoreAndNoBotsIs(t *testing.T) {
	onPipes(t, Config{Bots: 3, ArenaSize: 500}, func(t *testing.T, s *site) {
		ada := s.join(`"name":"Ada"`)
		ada.await("highScore")
		score := ada.awaitOwnDeath()
		ada.await("gamePlayerDead") // This is a bot's.
		if got, want := s.bestToday(), fmt.Sprintf("classic/Score: Ada %d snake/Length:", score); got != want {
			t.Errorf("the API has %q, want %q", got, want)
		}
	})
}

func TestLifeThatEndsByLeavingCountsOnce(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		snake := s.open("/socket?mode=snake").listen().send(`{"type":"login","name":"Bo"}`)
		snake.keepsUp(2)
		snake.send(`{"type":"logout"}`)
		time.Sleep(time.Second)
		if got := s.bestToday(); !strings.HasPrefix(got, "classic/Score: snake/Length: Bo 2") {
			t.Errorf("the API has %q", got)
		}

		// A player who leaves after a crash must not bring back what the operator has removed.
		ada := s.join(`"name":"Ada"`)
		ada.awaitOwnDeath()
		if _, err := s.options.scores.Remove(t.Context(), s.options.scores.List()[0].Today[0].ID); err != nil {
			t.Fatal(err)
		}
		ada.send(`{"type":"logout"}`)
		time.Sleep(time.Second)
		if got := s.bestToday(); strings.Contains(got, "Ada") {
			t.Errorf("the API has %q", got)
		}
	})
}

func TestLifeInARoomWithACodeIsNoHighScore(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		response, err := s.http().Post("http://game.test/api/rooms", "application/json", strings.NewReader(`{"mode":"classic"}`))
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		var room created
		if err := json.NewDecoder(response.Body).Decode(&room); err != nil {
			t.Fatal(err)
		}
		ada := s.open("/socket?room=" + room.Code).listen().send(`{"type":"login","name":"Ada"}`)
		ada.login = ada.await("login")
		if score, got := ada.awaitOwnDeath(), s.bestToday(); score == 0 || strings.Contains(got, "Ada") {
			t.Errorf("after a life of %d the API has %q", score, got)
		}
	})
}
