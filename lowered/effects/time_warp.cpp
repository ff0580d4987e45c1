// TimeWarp.cs as Roslyn lowers it. Each `yield return` stores a state and returns; the switch jumps
// back to just after it. The two loops are never alive at once, so they share one field for i.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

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
            self->transform.rotate(0.0f, 90.0f * static_cast<float>(i), 0.0f);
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

} // namespace

Ref<IEnumerator> time_warp(MonoBehaviour& self) { return make<TimeWarp>(&self); }

} // namespace tracecmp::lowered
