// Lower a loop that has a yield inside it.
//
//     IEnumerator Run()
//     {
//         for (float alpha = 1f; alpha >= 0f; alpha -= 0.1f)
//         {
//             sprite.color = new Color(1f, 1f, 1f, alpha);
//             yield return null;
//         }
//     }
//
// Here the colour is set with `self->color = {1.0f, 1.0f, 1.0f, alpha};`. The check compares the
// scene bit for bit, and `state` and `alpha` after every step.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class Fade final : public StateMachine<"<Run>d__3"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float alpha = 0.0f;

public:
    explicit Fade(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            // TODO: the first call.
            break;
        // TODO: every later call.
        default: return false;
        }
        // TODO: what they have in common.
        return false;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state},
                {"<>2__current", current},
                {"<>4__this", self},
                {"<alpha>5__2", alpha}};
    }
};

Ref<IEnumerator> fade(MonoBehaviour& self) { return make<Fade>(&self); }

TRACECMP_EFFECT(fade)
