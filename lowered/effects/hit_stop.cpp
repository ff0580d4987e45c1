// HitStop.cs as Roslyn lowers it. WaitForSecondsRealtime is no timer: Unity asks it every frame
// whether to keep waiting, and it looks at the unscaled clock.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Drift final : public StateMachine<"<Drift>d__2"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    int i = 0;

public:
    explicit Drift(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            i = 0;
            break;
        case 1:
            state = -1;
            ++i;
            break;
        default: return false;
        }
        if (i < 7) {
            self->transform.position += Vector3::right * (6.0f * Time::deltaTime());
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
        return {
            {"<>1__state", state}, {"<>2__current", current}, {"<>4__this", self}, {"<i>5__2", i}};
    }
};

class HitStop final : public StateMachine<"<Run>d__3"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float duration;
    float normal = 0.0f;

public:
    HitStop(MonoBehaviour* self, float duration) : self{self}, duration{duration} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            self->StartCoroutine(make<Drift>(self));
            current = nullptr;
            state = 1;
            return true;
        case 1:
            state = -1;
            normal = Time::timeScale();
            Time::timeScale() = 0.0f;
            current = make<WaitForSecondsRealtime>(duration);
            state = 2;
            return true;
        case 2:
            state = -1;
            Time::timeScale() = normal;
            return false;
        default: return false;
        }
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state},
                {"<>2__current", current},
                {"<>4__this", self},
                {"duration", duration},
                {"<normal>5__2", normal}};
    }
};

} // namespace

Ref<IEnumerator> hit_stop_drift(MonoBehaviour& self) { return make<Drift>(&self); }
Ref<IEnumerator> hit_stop(MonoBehaviour& self, float duration) {
    return make<HitStop>(&self, duration);
}

} // namespace tracecmp::lowered
