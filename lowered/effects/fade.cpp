// Fade.cs as Roslyn lowers it. The for loop comes apart: its initialiser goes to state 0, its step
// to state 1, and both go on to its test.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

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
            alpha = 1.0f;
            break;
        case 1:
            state = -1;
            alpha -= 0.1f;
            break;
        default: return false;
        }
        if (alpha >= 0.0f) {
            self->color = {1.0f, 1.0f, 1.0f, alpha};
            current = nullptr;
            state = 1;
            return true;
        }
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

} // namespace

Ref<IEnumerator> fade(MonoBehaviour& self) { return make<Fade>(&self); }

} // namespace tracecmp::lowered
