package cluster

import (
	"context"
	"encoding/json"
	"errors"
)

// This file has helpers for the entries of any Store.

func encode(value any) []byte {
	text, _ := json.Marshal(value) // It has only text and whole numbers, so this cannot fail.
	return text
}

func get[T any](ctx context.Context, store Store, key string) (value T, err error) {
	text, _, err := store.Get(ctx, key)
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	return value, err
}

func list[T any](store Store, prefix string) (values []T) {
	for _, text := range store.List(prefix) {
		var value T
		if json.Unmarshal(text, &value) == nil {
			values = append(values, value)
		}
	}
	return values
}

// put writes an entry whatever its revision. It is for a key that only this node writes.
func put(ctx context.Context, store Store, key string, value []byte) error {
	_, revision, err := store.Get(ctx, key)
	if err == nil || errors.Is(err, ErrNotFound) {
		_, err = store.Swap(ctx, key, revision, value)
	}
	return err
}

// Remove deletes an entry whatever its revision, if there is one. A write that comes meanwhile gives ErrConflict.
func Remove(ctx context.Context, store Store, key string) error {
	_, revision, err := store.Get(ctx, key)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return store.Delete(ctx, key, revision)
}
