package layout

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedCode = regexp.MustCompile("(?ms)^ *```.*?^ *```$")
	inlineCode = regexp.MustCompile("``.*?``|`[^`\n]*`")
	heading    = regexp.MustCompile(`(?m)^#{1,6} +(.+?) *$`)
	// linkTarget matches an inline link or image, the definition of a reference, and an HTML attribute.
	linkTarget = regexp.MustCompile(`(?m)\]\(([^)\s]*)[^)]*\)|^\[[^\]]+\]: +(\S+)|\b(?:src|href)="([^"]*)"`)
	// notInAnchor matches what GitHub drops from a heading: a link's target, and punctuation.
	notInAnchor = regexp.MustCompile(`\]\([^)]*\)|[^\pL\pN _-]`)
	urlScheme   = regexp.MustCompile(`^[a-z]+:`)
)

// linksIn returns the target of each link in some Markdown.
func linksIn(markdown string) []string {
	prose := fencedCode.ReplaceAllString(markdown, "")
	prose = inlineCode.ReplaceAllString(prose, "")

	var targets []string
	for _, match := range linkTarget.FindAllStringSubmatch(prose, -1) {
		targets = append(targets, strings.Join(match[1:], "")) // Only one of the groups has matched.
	}
	return targets
}

// anchorsIn returns the anchors that GitHub gives to the headings of some Markdown.
func anchorsIn(markdown string) []string {
	var anchors []string
	repeats := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(fencedCode.ReplaceAllString(markdown, ""), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		anchor := strings.ReplaceAll(words, " ", "-")
		if repeats[words] > 0 {
			anchor += fmt.Sprint("-", repeats[words])
		}
		repeats[words]++
		anchors = append(anchors, anchor)
	}
	return anchors
}

// followLink returns an error if a relative link on a page leads nowhere.
func followLink(repository fs.FS, page, link string) error {
	file, anchor, hasAnchor := strings.Cut(link, "#")
	target := page
	if file != "" {
		target = path.Join(path.Dir(page), file)
	}
	if !hasAnchor {
		_, err := fs.Stat(repository, target)
		return err
	}

	text, err := fs.ReadFile(repository, target)
	if err != nil {
		return err
	}
	if !slices.Contains(anchorsIn(string(text)), anchor) {
		return fmt.Errorf("%s has no such heading", target)
	}
	return nil
}

// manualPages returns the text of README.md, its neighbours and the pages under docs, by path.
func manualPages(t *testing.T, repository fs.FS) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		paths, err := fs.Glob(repository, pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, page := range paths {
			text, err := fs.ReadFile(repository, page)
			if err != nil {
				t.Fatal(err)
			}
			pages[page] = string(text)
		}
	}
	return pages
}

func TestEveryRelativeLinkOfTheManualResolves(t *testing.T) {
	repository := os.DirFS("../../..")
	followed := 0
	for page, text := range manualPages(t, repository) {
		for _, link := range linksIn(text) {
			if urlScheme.MatchString(link) {
				continue
			}
			followed++
			if err := followLink(repository, page, link); err != nil {
				t.Errorf("%s links to %s: %v", page, link, err)
			}
		}
	}
	if followed == 0 {
		t.Error("found no links")
	}
}

func TestEveryPageOfTheManualIsLinkedFromAnother(t *testing.T) {
	pages := manualPages(t, os.DirFS("../../.."))
	linked := map[string]bool{}
	for page, text := range pages {
		for _, link := range linksIn(text) {
			file, _, _ := strings.Cut(link, "#")
			linked[path.Join(path.Dir(page), file)] = true
		}
	}
	for page := range pages {
		if strings.HasPrefix(page, "docs/") && !linked[page] {
			t.Errorf("no page links to %s", page)
		}
	}
}
