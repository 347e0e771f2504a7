// Package profiling measures Tron.io: a live server through [Admin], the systems
// alone through [Profile], and the whole path through [LoadTest].
//
// Importing it adds nothing to http.DefaultServeMux: only an [Admin] serves profiles and metrics.
package profiling
