// The switch jumps back to just after the yield that was left, and a label stands at each loop's
// test. The first loop's end falls into the second loop in the same call.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class TimeWarp final : public StateMachine<"<Run>d__1"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    int i = 0;

public:
    explicit TimeWarp(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            self->transform.position += Vector3::left;
            current = nullptr;
            state = 1;
            return true;
        case 1:
            state = -1;
            i = 0;
            goto slide;
        case 2:
            state = -1;
            ++i;
            goto slide;
        case 3:
            state = -1;
            ++i;
            goto spin;
        default: return false;
        }
    slide:
        if (i < 4) {
            self->transform.position += {0.2f, 0.0f, 0.0f};
            current = nullptr;
            state = 2;
            return true;
        }
        i = 0;
    spin:
        if (i < 4) {
            self->transform.rotate(0.0f, 90.0f * i, 0.0f);
            current = nullptr;
            state = 3;
            return true;
        }
        return false;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {
            {"<>1__state", state}, {"<>2__current", current}, {"<>4__this", self}, {"<i>5__2", i}};
    }
};

Ref<IEnumerator> time_warp(MonoBehaviour& self) { return make<TimeWarp>(&self); }

TRACECMP_EFFECT(time_warp)
