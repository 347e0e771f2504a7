package text

import "testing"

func TestNamesThatOnlyLookTheSameShareASkeleton(t *testing.T) {
	for _, name := range []string{"Ada Lil", "ADA LIL", "AdaLil", "Аdа Lil", "Ａｄａ Ｌｉｌ", "𝐀𝐝𝐚 L1I", "A\u200dda\u00a0Lil\ufe0f"} {
		if got := Skeleton(Clean(name, 16, 128)); got != Skeleton("ada lil") {
			t.Errorf("%q gives %q", name, got)
		}
	}
	seen := map[string]string{}
	for _, name := range []string{"Ada", "Adá", "Ada 2", "Ava", "Дима", "Дина", "太郎", "次郎"} {
		if other, taken := seen[Skeleton(name)]; taken {
			t.Errorf("%q passes for %q", name, other)
		}
		seen[Skeleton(name)] = name
	}
}

func TestObjectReplacementAloneIsNoName(t *testing.T) {
	if got := Clean("\ufffc \ufffc", 16, 128); got != "" {
		t.Errorf("got %q", got)
	}
}
