// Waves.cs as Roslyn lowers it. Loops, break, continue and switch all end up as jumps, and resuming
// is just one more jump. `yield break` is `return false`.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Waves final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    int waves;
    MonoBehaviour* self;
    int wave = 0;
    int lane = 0;

public:
    Waves(MonoBehaviour* self, int waves) : waves{waves}, self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            wave = 1;
            goto begin_wave;
        case 1: state = -1; goto next_lane;
        case 2: state = -1; goto next_wave;
        case 3: state = -1; goto next_wave;
        default: return false;
        }
    next_wave:
        ++wave;
    begin_wave:
        if (wave > waves) return false;
        lane = 0;
        goto test_lane;
    next_lane:
        ++lane;
    test_lane:
        if (lane < 4) {
            if (lane == 1) goto next_lane;
            if (lane > wave) goto rest;
            self->transform.position = {static_cast<float>(lane), static_cast<float>(wave), 0.0f};
            current = nullptr;
            state = 1;
            return true;
        }
    rest:
        if (wave % 3 == 0) {
            Debug::Log("boss");
            current = make<WaitForSeconds>(0.1f);
            state = 2;
            return true;
        }
        current = nullptr;
        state = 3;
        return true;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"waves", waves},
                {"<>4__this", self},   {"<wave>5__2", wave},      {"<lane>5__3", lane}};
    }
};

} // namespace

Ref<IEnumerator> waves(MonoBehaviour& self, int waves) { return make<Waves>(&self, waves); }

} // namespace tracecmp::lowered
