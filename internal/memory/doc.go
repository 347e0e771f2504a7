// Package memory gives hints that shorten the wait for memory. None of them changes a result,
// and each does nothing on a platform that lacks it.
package memory
