// Package client holds the browser page: plain ES modules and style sheets,
// served as they are written. docs/page.md describes them.
package client

import "embed"

// Files is the page. Its HTML files are templates for package static.
//
//go:embed index.html html favicon.svg preview.jpg styles src sim.wasm.gz
var Files embed.FS

// Styles are the page's style sheets, in the order of the cascade. They are served as one,
// since nothing is drawn until the last has arrived.
var Styles = []string{
	"styles/base.css",
	"styles/fields.css",
	"styles/menu.css",
	"styles/hud.css",
	"styles/stats.css",
	"styles/dialogs.css",
	"styles/match.css",
	"styles/results.css",
	"styles/podium.css",
	"styles/powers.css",
	"styles/hud_layout.css",
	"styles/toast.css",
	"styles/announcement.css",
	"styles/sheets.css",
	"styles/room.css",
	"styles/room_cards.css",
	"styles/members.css",
	"styles/look_picker.css",
	"styles/tuning.css",
	"styles/tv.css",
	"styles/room_controller.css",
	"styles/couch.css",
	"styles/controller.css",
	"styles/controls.css",
	"styles/library.css",
	"styles/scrubber.css",
	"styles/viewer.css",
	"styles/kill_cam.css",
	"styles/scores.css",
}

// Dev is the grid of game frames that `tronio serve --dev` adds beside Files.
//
//go:embed dev.html dev
var Dev embed.FS

//go:generate go run tronio/internal/wasmgen
