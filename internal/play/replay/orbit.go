package replay

// Orbit is the way that the recorder's camera looks, from the next update on. No server sends it.
type Orbit struct {
	Type string `json:"type"`
	// In3D is false while the picture is from above, and there are then no angles.
	In3D bool `json:"in3d"`
	// Yaw is the arena angle that the camera looks along, in orbitSteps to the turn.
	Yaw uint32 `json:"yaw"`
	// Pitch is in orbitSteps from straight up to straight down.
	Pitch uint32 `json:"pitch"`
}

const (
	typeOrbit = "orbit"
	// orbitSteps lets both angles fill three bytes, so that any three are a camera.
	orbitSteps = 1 << 12
)

// Look notes which way the camera looks. A recording takes the latest with each update.
func (r *Recorder) Look(in3D bool, yaw, pitch uint32) {
	r.orbit = Orbit{Type: typeOrbit}
	if in3D {
		r.orbit = Orbit{typeOrbit, true, yaw % orbitSteps, min(pitch, orbitSteps-1)}
	}
}

// recordLook goes ahead of each update, and stores the camera if that has moved.
func (r *Recorder) recordLook() {
	staysAbove := !r.orbit.In3D && !r.scene.orbit.In3D
	if !staysAbove && r.orbit != r.scene.orbit {
		r.after(new(r.orbit), 0)
	}
}

func (o *Orbit) body() []byte {
	if !o.In3D {
		return nil
	}
	both := o.Yaw + o.Pitch*orbitSteps
	return []byte{byte(both), byte(both >> 8), byte(both >> 16)}
}

// decodeOrbit also reports whether the body is sound.
func decodeOrbit(body []byte) (*Orbit, bool) {
	if len(body) != 3 {
		return &Orbit{Type: typeOrbit}, len(body) == 0
	}
	both := uint32(body[0]) | uint32(body[1])<<8 | uint32(body[2])<<16
	return &Orbit{typeOrbit, true, both % orbitSteps, both / orbitSteps}, true
}
