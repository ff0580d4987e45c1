// The for loop comes apart. Its initialiser runs on the first call, its step on every later one,
// and both go on to its test.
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

Ref<IEnumerator> fade(MonoBehaviour& self) { return make<Fade>(&self); }

TRACECMP_EFFECT(fade)
