// Package order sorts slices for the code that also runs in the browser.
//
// Go compiles its generic sorts anew for each element type, at about 5 KB of download each. So the
// browser's build shares one slower copy, and every other build has the generic ones.
package order
