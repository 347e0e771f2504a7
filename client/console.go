package client

import "embed"

// Console is the operator's page, with the parts of the game that it shares.
// Only the admin listener serves it.
//
//go:embed console.html console charts favicon.svg styles/base.css styles/fields.css src
var Console embed.FS

// ConsoleStyles are the console's style sheets, in the order of the cascade.
var ConsoleStyles = []string{
	"styles/base.css",
	"styles/fields.css",
	"console/page.css",
	"console/table.css",
	"console/dialogs.css",
	"console/charts.css",
	"charts/flame.css",
}
