// Animators. Nothing plays: calls are logged, and a question that only a
// playing one could answer gets a fixed answer and a notice.
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using StandIn;

namespace UnityEngine;

public enum AnimatorUpdateMode { Normal, AnimatePhysics, UnscaledTime }

public class RuntimeAnimatorController : Object;

public sealed class AnimationClip : Object
{
    public float length => Assumed(1f);
}

public record struct AnimatorClipInfo(AnimationClip clip);

/// <summary>Describes a state that has just ended, so that a wait for it ends too.</summary>
public struct AnimatorStateInfo
{
    public readonly float length => Journal.Assume("AnimatorStateInfo.length", 1f);
    public readonly float normalizedTime => Journal.Assume("AnimatorStateInfo.normalizedTime", 1f);

    public readonly bool IsName(string name) => Journal.Assume("AnimatorStateInfo.IsName", true);
    public readonly bool IsTag(string tag) => Journal.Assume("AnimatorStateInfo.IsTag", true);
}

public sealed class Animator : Behaviour
{
    readonly Dictionary<string, float> parameters = [];

    public float speed { get => Alive(field); set => field = Logged(value); } = 1f;
    public bool applyRootMotion { get => Alive(field); set => field = Logged(value); }
    public AnimatorUpdateMode updateMode { get => Alive(field); set => field = Logged(value); }

    public RuntimeAnimatorController? runtimeAnimatorController
    {
        get => Alive(field);
        set => field = Logged(value);
    }

    /// <summary>
    /// Shares the shader's table of names, so that the log can show a name for an id.
    /// </summary>
    public static int StringToHash(string name) => Shader.PropertyToID(name);

    public void Play(NameOrId stateName) => LogCall($"{stateName.Name:q}");
    public void Play(NameOrId stateName, int layer) => LogCall($"{stateName.Name:q}");
    public void Play(NameOrId stateName, int layer, float normalizedTime) =>
        LogCall($"{stateName.Name:q}");

    public void CrossFade(NameOrId stateName, float duration) => LogCall($"{stateName.Name:q}, {duration}");
    public void CrossFade(NameOrId stateName, float duration, int layer) =>
        LogCall($"{stateName.Name:q}, {duration}");

    public void CrossFadeInFixedTime(NameOrId stateName, float duration) => LogCall($"{stateName.Name:q}, {duration}");
    public void CrossFadeInFixedTime(NameOrId stateName, float duration, int layer) =>
        LogCall($"{stateName.Name:q}, {duration}");

    // A method group cannot convert a string to a NameOrId, as in `triggers.ForEach(animator.SetTrigger)`.
    public void Play(string stateName) => LogCall($"{stateName:q}");
    public void SetTrigger(string name) => LogCall($"{name:q}");
    public void ResetTrigger(string name) => LogCall($"{name:q}");

    public void SetTrigger(NameOrId name) => LogCall($"{name.Name:q}");
    public void ResetTrigger(NameOrId name) => LogCall($"{name.Name:q}");
    public void SetLayerWeight(int layerIndex, float weight) => LogCall($"{layerIndex}, {weight}");
    public void Rebind() => LogCall();
    public void StopPlayback() => LogCall();

    public void SetBool(NameOrId name, bool value) => Set(name, value, value ? 1f : 0f);
    public void SetFloat(NameOrId name, float value) => Set(name, value, value);
    public void SetFloat(NameOrId name, float value, float dampTime, float deltaTime) => SetFloat(name, value);
    public void SetInteger(NameOrId name, int value) => Set(name, value, value);
    public bool GetBool(NameOrId name) => Get(name) != 0f;
    public float GetFloat(NameOrId name) => Get(name);
    public int GetInteger(NameOrId name) => (int)Get(name);

    public bool IsInTransition(int layerIndex) => Assumed(false);
    public int GetLayerIndex(string layerName) => Assumed(0);
    public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) => default;

    public AnimatorClipInfo[] GetCurrentAnimatorClipInfo(int layerIndex) =>
        [new(Assumed(new AnimationClip { name = "clip" }))];

    void Set<T>(NameOrId name, T value, float kept, [CallerMemberName] string method = "")
    {
        LogCall($"{name.Name:q}, {value}", method);
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        parameters[name.Name] = kept;
    }

    float Get(NameOrId name, [CallerMemberName] string method = "") =>
        parameters.TryGetValue(name.Name, out float value) ? Alive(value) : Assumed(0f, method);
}

public sealed class Animation : Behaviour
{
    public AnimationClip clip
    {
        get => Alive(field);
        set => field = Logged(value);
    } = new() { name = "clip" };
    public bool isPlaying => Assumed(false);

    public void Play() => LogCall();
    public void Play(string animation) => LogCall($"{animation:q}");
    public void CrossFade(string animation) => LogCall($"{animation:q}");
    public void CrossFade(string animation, float fadeLength) => LogCall($"{animation:q}");
    public void Stop() => LogCall();
    public bool IsPlaying(string name) => Assumed(false);
}
