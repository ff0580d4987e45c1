// Combo.cs as Roslyn lowers it: a class for each method. The compiler knows nothing of nesting. The
// parent leaves a Coroutine or an IEnumerator in `current`, and Unity does the rest.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Jab final : public StateMachine<"<Jab>d__1"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit Jab(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            self->transform.position += Vector3::right;
            current = nullptr;
            state = 1;
            return true;
        case 1:
            state = -1;
            self->transform.position -= Vector3::right;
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

class Spin final : public StateMachine<"<Spin>d__2"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    int i = 0;

public:
    explicit Spin(MonoBehaviour* self) : self{self} {}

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
        if (i < 2) {
            self->transform.rotate(0.0f, 90.0f, 0.0f);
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

class Taunt final : public StateMachine<"<Taunt>d__3"> {
    int state = 0;
    Ref<Object> current;

public:
    bool MoveNext() override {
        if (state != 0) return false;
        state = -1;
        Debug::Log("taunt");
        return false;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override { return {{"<>1__state", state}, {"<>2__current", current}}; }
};

class Combo final : public StateMachine<"<Run>d__4"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit Combo(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            current = self->StartCoroutine(make<Jab>(self));
            state = 1;
            return true;
        case 1:
            state = -1;
            current = make<Spin>(self);
            state = 2;
            return true;
        case 2:
            state = -1;
            current = make<Taunt>();
            state = 3;
            return true;
        case 3:
            state = -1;
            Debug::Log("combo");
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

} // namespace

Ref<IEnumerator> combo_jab(MonoBehaviour& self) { return make<Jab>(&self); }
Ref<IEnumerator> combo_spin(MonoBehaviour& self) { return make<Spin>(&self); }
Ref<IEnumerator> combo_taunt(MonoBehaviour& /*self*/) { return make<Taunt>(); }
Ref<IEnumerator> combo(MonoBehaviour& self) { return make<Combo>(&self); }

} // namespace tracecmp::lowered
