//go:build !linux

package compare

func anyCore() byte { return 0 }

func moveTo(byte) {}
