// Package profiling measures Tron.io: a live server through [Admin], the systems
// alone through [Profile], and the whole path through [LoadTest].
//
// It imports net/http/pprof, which adds its routes to http.DefaultServeMux. A
// program that imports this package should not serve that mux to the public.
package profiling
