// Respawn.cs as Roslyn lowers it. Calling Hop() allocates its machine, and StartCoroutine allocates
// a Coroutine, although nobody keeps it.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Hop final : public StateMachine<"<Hop>d__1"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit Hop(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            self->transform.position += Vector3::up;
            current = nullptr;
            state = 1;
            return true;
        case 1:
            state = -1;
            self->transform.position -= Vector3::up;
            return false;
        default: return false;
        }
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"<>4__this", self}};
    }
};

class Respawn final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit Respawn(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0: state = -1; break;
        case 1: state = -1; break;
        default: return false;
        }
        self->StartCoroutine(make<Hop>(self));
        current = nullptr;
        state = 1;
        return true;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"<>4__this", self}};
    }
};

} // namespace

Ref<IEnumerator> respawn_hop(MonoBehaviour& self) { return make<Hop>(&self); }
Ref<IEnumerator> respawn(MonoBehaviour& self) { return make<Respawn>(&self); }

} // namespace tracecmp::lowered
