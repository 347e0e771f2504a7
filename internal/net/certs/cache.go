package certs

import (
	"context"
	"crypto/tls"
	"encoding/pem"
	"errors"
	"log/slog"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/crypto/acme/autocert"
)

// cache keeps autocert's keys and certificates in a folder that only their user can read. Trouble
// with the disk is logged and passed over, since the manager also holds everything in memory.
type cache struct {
	folder autocert.DirCache // It is empty if nothing is kept.
	names  []string
	log    *slog.Logger
}

// newCache gives each CA a folder of its own, or a certificate from a staging CA would be served
// after the change to the real one.
func newCache(config DomainsConfig) (*cache, error) {
	directory, err := url.Parse(config.Directory)
	if err != nil {
		return nil, err
	}
	c := &cache{names: config.Names, log: config.Log}
	if config.Folder != "" {
		c.folder = autocert.DirCache(filepath.Join(config.Folder, folderName(directory)))
	}
	return c, nil
}

// folderName spells a directory's URL with characters that any file system takes.
func folderName(directory *url.URL) string {
	parts := strings.FieldsFunc(strings.ToLower(directory.Host+directory.Path), func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789.-", r)
	})
	return strings.Join(parts, "_")
}

// Get reports a damaged entry as missing, so that it is made anew.
func (c *cache) Get(ctx context.Context, key string) ([]byte, error) {
	if !c.keeps(key) {
		return nil, autocert.ErrCacheMiss
	}
	data, err := c.folder.Get(ctx, key)
	if errors.Is(err, autocert.ErrCacheMiss) {
		return nil, err
	}
	if err == nil {
		err = c.check(key, data)
	}
	if err != nil {
		c.log.Warn("a stored certificate or key cannot be read, so a new one is made", "folder", c.folder, "file", key, "error", err)
		return nil, autocert.ErrCacheMiss
	}
	return data, nil
}

func (c *cache) check(key string, data []byte) error {
	if slices.Contains(c.names, key) {
		_, err := tls.X509KeyPair(data, data)
		return err
	}
	if block, _ := pem.Decode(data); block == nil {
		return errors.New("it is not in PEM format")
	}
	return nil
}

// Put also logs each new certificate, because autocert gives no other sign of a renewal.
func (c *cache) Put(ctx context.Context, key string, data []byte) error {
	if c.keeps(key) {
		if err := c.folder.Put(ctx, key, data); err != nil {
			c.log.Warn("a certificate or key cannot be stored, so the next start must order another", "file", key, "error", err)
		}
	}
	if slices.Contains(c.names, key) {
		c.log.Info("got a new certificate", "name", key)
	}
	return nil
}

// Delete does nothing: autocert deletes only the answers to challenges, which are not kept.
func (c *cache) Delete(context.Context, string) error { return nil }

// keeps is false for the answers to challenges, so a stranger's request never reads the disk.
func (c *cache) keeps(key string) bool {
	isAnswer := strings.HasSuffix(key, "+token") || strings.HasSuffix(key, "+http-01")
	return c.folder != "" && !isAnswer
}
