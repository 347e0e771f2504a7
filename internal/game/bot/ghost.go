package bot

import "tronio/ecs"

// haunt follows the advice for a ghost. It leaves the ghost to drift, which costs clients no bytes.
func (b *Bot) haunt(w *ecs.World, me *ecs.Rider, inputs *ecs.Inputs) {
	if (w.Tick+int64(b.slot))%b.skill.reaction != 0 {
		return
	}
	for _, rule := range b.guide.advisers {
		if rule.Move == nil || !rule.Move.Ghost {
			continue
		}
		if advice := rule.Advise(w, me, nil); advice.Press != 0 {
			inputs.Acts = append(inputs.Acts, ecs.Act{Slot: b.slot, Action: advice.Press})
		}
	}
}
