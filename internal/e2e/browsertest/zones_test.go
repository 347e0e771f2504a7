package browsertest

import "testing"

// The page is as players get it: real files, under the real Content-Security-Policy.
func TestJourneyInZonesScoresInTheDiscAndComesBackFromACrash(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	// The zone starts so large that it covers both riders, and neither has to be steered. The target
	// takes longer to reach than a ride across the arena, so there is a crash first.
	r := s.createRoom(t, `{"mode":"zones","rounds":1,"zoneStart":0.45,"zoneTarget":20,"zonePay":3,"zoneAlone":1,"countdown":30,"respawnDelay":90}`)
	host := r.seat("Bo")
	p := open(t, s.behindProxy(t)+"?room="+r.code)
	p.enterAs("Ada")
	p.wait(`says("#room-game", "ZONES · FIRST TO 1 WIN")`)
	p.click("#room-help")
	p.wait(`says("#help section", "ZONES") && says("#help li", "Ride inside it to score")`)
	p.click("#help .primary")

	p.run(`new MutationObserver(() => {
		globalThis.sentAway ||= shown("#death") || shown("#watching");
		globalThis.counted ||= says("#comeback", "Back in");
	}).observe(document.body, {attributeFilter: ["hidden"], subtree: true})`)
	host.send(`{"type":"start"}`)
	p.wait(`says("#match", "POINTS") && says("#goal", "/20") && $("#round").textContent > 0`)
	p.wait(`((color) => color.slice(3, 5) > color.slice(5, 7))(await probe.colorAt(camera.x + 75, camera.y + 75))`)
	p.wait(`globalThis.counted && state.own.alive`)

	p.wait(`shown("#match-result")`)
	p.check(`state.riders.get(state.room.winnerId).score >= 20 && !globalThis.sentAway`)
}
