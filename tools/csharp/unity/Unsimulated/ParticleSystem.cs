// A particle system that emits nothing. Calls and settings are logged, and a setting that is read
// has Unity's default until it is set. A module is a view of its system, as in Unity.
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using StandIn;

namespace UnityEngine;

public enum ParticleSystemStopBehavior { StopEmittingAndClear, StopEmitting }

public sealed class ParticleSystem : Component
{
    readonly Dictionary<string, object> settings = [];

    /// <summary>Only constants are modelled.</summary>
    public record struct MinMaxCurve(float constantMin, float constantMax)
    {
        public MinMaxCurve(float constant) : this(constant, constant) { }

        public float constant { readonly get => constantMax; set => this = new(value); }

        public static implicit operator MinMaxCurve(float constant) => new(constant);

        public override readonly string ToString() =>
            (constantMin == constantMax ? "" : $"{ExactText.Of(constantMin)} to ")
            + ExactText.Of(constantMax);
    }

    public record struct MinMaxGradient(Color color)
    {
        public static implicit operator MinMaxGradient(Color color) => new(color);

        public override readonly string ToString() => color.ToString("R");
    }

    public readonly struct MainModule(ParticleSystem of)
    {
        public float duration { get => of.Get(5f); set => of.Set(value); }
        public bool loop { get => of.Get(true); set => of.Set(value); }
        public bool playOnAwake { get => of.Get(true); set => of.Set(value); }
        public float simulationSpeed { get => of.Get(1f); set => of.Set(value); }
        public int maxParticles { get => of.Get(1000); set => of.Set(value); }
        public MinMaxCurve startLifetime { get => of.Get<MinMaxCurve>(5f); set => of.Set(value); }
        public MinMaxCurve startSize { get => of.Get<MinMaxCurve>(1f); set => of.Set(value); }
        public MinMaxCurve startSpeed { get => of.Get<MinMaxCurve>(5f); set => of.Set(value); }

        public MinMaxGradient startColor
        {
            get => of.Get<MinMaxGradient>(Color.white);
            set => of.Set(value);
        }
    }

    public readonly struct EmissionModule(ParticleSystem of)
    {
        public bool enabled { get => of.Get(true); set => of.Set(value); }
        public float rateOverTimeMultiplier { get => of.Get(10f); set => of.Set(value); }
        public MinMaxCurve rateOverTime { get => of.Get<MinMaxCurve>(10f); set => of.Set(value); }
    }

    public readonly struct ShapeModule(ParticleSystem of)
    {
        public float radius { get => of.Get(1f); set => of.Set(value); }
        public float angle { get => of.Get(25f); set => of.Set(value); }
        public Vector3 scale { get => of.Get(Vector3.one); set => of.Set(value); }
    }

    public MainModule main => new(Alive(this));
    public EmissionModule emission => new(Alive(this));
    public ShapeModule shape => new(Alive(this));
    public bool isPlaying => Assumed(false);
    public bool isEmitting => Assumed(false);
    public bool isStopped => Assumed(true);
    public int particleCount => Assumed(0);
    public float duration => Get(5f);
    public float startLifetime => Get<MinMaxCurve>(5f).constant;

    public bool IsAlive() => Assumed(false);
    public bool IsAlive(bool withChildren) => Assumed(false);
    public void Play() => LogCall();
    public void Play(bool withChildren) => LogCall();
    public void Pause() => LogCall();
    public void Pause(bool withChildren) => LogCall();
    public void Clear() => LogCall();
    public void Clear(bool withChildren) => LogCall();
    public void Emit(int count) => LogCall($"{count}");
    public void Simulate(float t) => LogCall($"{t}");
    public void Simulate(float t, bool withChildren) => LogCall($"{t}");
    public void Simulate(float t, bool withChildren, bool restart) => LogCall($"{t}");

    public void Stop() => LogCall();
    public void Stop(bool withChildren) => LogCall();
    public void Stop(bool withChildren, ParticleSystemStopBehavior stopBehavior) =>
        LogCall();

    T Get<T>(T fallback, [CallerMemberName] string setting = "") =>
        settings.GetValueOrDefault(setting) is T value ? Alive(value) : Assumed(fallback, setting);

    void Set<T>(T value, [CallerMemberName] string setting = "") where T : struct
    {
        RequireAlive();
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        settings[setting] = Logged(value, setting);
    }
}
