// Package ecs holds the data of one arena: its settings, the arche world of riders, walls, items
// and the components that rules declare, the grid that indexes them, and a tick's inputs and
// delta. It knows no rule. The rules that change this data are in package systems.
//
// Lengths are arena units, with the origin at the top left and y pointing
// down. Durations are ticks.
//
// The same seed and inputs give the same bits on every platform. To keep it so,
// code here and in the systems wraps each product that feeds a sum in a
// conversion, which forbids a fused multiply-add; calls no function of package
// math whose result varies (Sin, Atan2, Hypot and their kin); and uses slot
// order, never arche's, wherever order matters.
//
// A World belongs to one goroutine: even a query writes to it.
package ecs
