// Boxing.cs as Roslyn lowers it. `current` is an object, so `yield return 0` puts the 0 on the
// heap, every frame. Unity then ignores it and waits one frame, as it would for null.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Boxing final : public StateMachine<"<Run>d__3"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float alpha = 0.0f;

public:
    explicit Boxing(MonoBehaviour* self) : self{self} {}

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
            current = box(0);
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

Ref<IEnumerator> boxing(MonoBehaviour& self) { return make<Boxing>(&self); }

} // namespace tracecmp::lowered
