package main

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// deviceFile is in the user's state folder, and holds the secret that each server's device is made from.
const deviceFile = "device"

// storedDevice returns the device with which this user logs in at a socket's address. As in a browser, each
// origin gets its own, so that one server's operator cannot pass for the player on another.
func storedDevice(address string) (string, error) {
	folder, err := userStateFolder()
	if err != nil {
		return "", err
	}
	socket, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	secret, err := deviceSecret(filepath.Join(folder, deviceFile))
	if err != nil {
		return "", err
	}
	usualPort := map[string]string{"ws": ":80", "wss": ":443"}[socket.Scheme]
	origin := socket.Scheme + "://" + strings.TrimSuffix(strings.ToLower(socket.Host), usualPort)
	digest := hmac.New(sha256.New, []byte(secret))
	digest.Write([]byte(origin))
	return hex.EncodeToString(digest.Sum(nil)), nil
}

// deviceSecret reads the secret, or makes one if the file is missing or empty.
func deviceSecret(path string) (string, error) {
	stored, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if secret := strings.TrimSpace(string(stored)); secret != "" {
		return secret, nil
	}

	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	secret := rand.Text()
	return secret, os.WriteFile(path, fmt.Appendln(nil, secret), 0o600)
}
