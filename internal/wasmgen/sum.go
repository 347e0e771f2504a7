package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"io"
	"os"
	"strings"
)

// sumOf returns the record for a product that is built from the sources as they are now.
func sumOf(ctx context.Context, gzipped []byte) (string, error) {
	sources, err := hashSources(ctx)
	return fmt.Sprintf("sources %s\nproduct %x\n", sources, sha256.Sum256(gzipped)), err
}

// hashSources returns a hash of them, in hexadecimal.
func hashSources(ctx context.Context) (string, error) {
	// Other modules count by version. The toolchain does not count, so any Go can check.
	list, err := goTool(ctx, "list", "-deps", "-f", `{{with .Module}}{{if .Main}}{{range $.GoFiles}}file {{$.Dir}}/{{.}}
{{end}}{{else}}{{.Path}} {{.Version}}{{end}}{{end}}`, source)
	if err != nil {
		return "", err
	}
	digest := sha256.New()
	for line := range strings.Lines(list) {
		if path, own := strings.CutPrefix(strings.TrimSpace(line), "file "); !own {
			_, _ = io.WriteString(digest, path) // a hash takes all
		} else if text, err := os.ReadFile(path); err != nil {
			return "", err
		} else {
			writeCode(digest, text)
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil)), nil
}

// writeCode writes a Go file without its layout and comments, so that rewording one
// does not call for a new build.
func writeCode(to io.Writer, text []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		if kind != token.COMMENT || strings.HasPrefix(literal, "//go:") {
			_, _ = fmt.Fprintln(to, kind, literal)
		}
	}
}
