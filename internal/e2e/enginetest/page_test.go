package enginetest

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"
)

// object is a JSON object.
type object = map[string]any

// browser is what a journey needs of an engine.
type browser interface {
	navigate(url string)
	// evaluate returns the string that a promise gives.
	evaluate(promise string) string
	// perform plays the actions of one input source, which have the same form in both protocols.
	perform(input object)
}

func decode(t *testing.T, encoded []byte, result any) {
	t.Helper()
	if result == nil {
		return
	}
	if err := json.Unmarshal(encoded, result); err != nil {
		t.Fatalf("%s: %v", encoded, err)
	}
}

// scope wraps an expression so that it can name the page's exports and a few helpers, which only read.
// The exports are there once the page has shown that it loads the game by itself.
const scope = `(async () => {
	const $ = (selector) => document.querySelector(selector);
	const shown = (selector) => $(selector)?.checkVisibility() === true;
	const loaded = ["#room", "#hud", "#viewer"].some(shown);
	const { replays, seat, sim, state } = loaded ? await import(new URL("src/main.js", location)) : {};
	const says = (selector, text) => shown(selector) && $(selector).innerText.replace(/\s+/g, " ").includes(text);
	const paints = (selector, color) => {
		const { width, height } = $(selector);
		const copy = new OffscreenCanvas(width, height).getContext("2d");
		copy.drawImage($(selector), 0, 0);
		const wanted = color.match(/\w\w/g).map((digits) => parseInt(digits, 16));
		const pixels = copy.getImageData(0, 0, width, height).data;
		for (let at = 0; at < pixels.length; at += 4) {
			if (wanted.every((level, channel) => Math.abs(pixels[at + channel] - level) < 24)) return true;
		}
		return false;
	};
	const showsRider = (selector, { riders }) => [...riders.values()].some(({ player }) => paints(selector, player.color));
	return JSON.stringify((%s) ?? null);
})()`

// page is the game in a browser, which a test uses by mouse and keyboard alone.
type page struct {
	t *testing.T
	browser
}

// read returns the value of a JavaScript expression, given as a format.
func read[T any](p page, format string, args ...any) T {
	p.t.Helper()
	var value T
	decode(p.t, []byte(p.evaluate(fmt.Sprintf(scope, fmt.Sprintf(format, args...)))), &value)
	return value
}

// wait returns once a condition holds.
func (p page) wait(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	if !eventually(func() bool { return read[bool](p, "Boolean(%s)", condition) }) {
		p.t.Fatalf("never true: %s\nthe page says: %q", condition, read[string](p, "document.body.innerText"))
	}
}

// check fails the test unless a condition holds now.
func (p page) check(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	if !read[bool](p, "Boolean(%s)", condition) {
		p.t.Errorf("not true: %s\nthe page says: %q", condition, read[string](p, "document.body.innerText"))
	}
}

// reactionTime is longer than a new screen ignores presses, as meant for the screen before.
const reactionTime = 750 * time.Millisecond

// click waits for a control to be shown, and clicks its middle as soon as a person would.
func (p page) click(selector string) {
	p.t.Helper()
	p.wait("shown(%q)", selector)
	time.Sleep(reactionTime)
	p.wait("document.getAnimations().every((animation) => !animation.effect.target.contains($(%q)))", selector)

	box := read[struct{ X, Y, Width, Height float64 }](p, "$(%q).getBoundingClientRect()", selector)
	p.perform(object{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": int(box.X + box.Width/2), "y": int(box.Y + box.Height/2)},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}})
}

// These are WebDriver's characters for keys that type none.
const (
	enter      = "\ue007"
	arrowLeft  = "\ue012"
	arrowUp    = "\ue013"
	arrowRight = "\ue014"
	arrowDown  = "\ue015"
	f3         = "\ue033"
)

// press presses and releases the key of each character in turn.
func (p page) press(characters string) {
	p.t.Helper()
	var actions []object
	for _, key := range characters {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	p.perform(object{"type": "key", "id": "keyboard", "actions": actions})
}
