package v1

// AlwaysOn names the rules that version 1 had, and that its rooms had no switch for.
var AlwaysOn = []string{"boost"}
