// Package report writes the HTML reports of profiles, sweeps and comparisons. Each is one file that
// needs no other, so that it can be passed around.
package report

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"time"

	"tronio/client"
)

// File is a report's name in its folder.
const File = "report.html"

//go:embed *.html report.css
var files embed.FS

// Write fills in the template of some name, such as "profile", and puts the result in a folder.
func Write(dir, name string, data any) error {
	pages, err := template.New("").Funcs(functions).ParseFS(files, "*.html")
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := pages.ExecuteTemplate(&page, name+".html", data); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, File), page.Bytes(), 0o644)
}

var functions = template.FuncMap{
	"series":  seriesClass,
	"bytes":   Bytes,
	"percent": func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) },
	"micros":  func(ns float64) string { return fmt.Sprintf("%.2f", ns/1e3) },
	"millis":  func(d time.Duration) int64 { return d.Milliseconds() },
	"styles": func() (template.CSS, error) {
		flame, err := client.Console.ReadFile("charts/flame.css")
		own, _ := files.ReadFile("report.css") // The compiler has checked that it is there.
		return template.CSS(own) + template.CSS(flame), err
	},
	"flameScript": func() (template.JS, error) {
		script, err := client.Console.ReadFile("charts/flame.js")
		return template.JS(script), err
	},
}

// Bytes writes a size for people.
func Bytes(n int) string {
	switch {
	case n >= 1e6:
		return fmt.Sprintf("%.1f MB", float64(n)/1e6)
	case n >= 1e3:
		return fmt.Sprintf("%.1f KB", float64(n)/1e3)
	}
	return fmt.Sprint(n, " B")
}
