// Sound. Nothing plays: calls and settings are logged, and a clip is over as soon as it starts.
using StandIn;

namespace UnityEngine
{
    public sealed class AudioClip : Object
    {
        float? given;

        /// <summary>Can be set, unlike Unity's, so that --set clip.length=2 works.</summary>
        public float length { get => given ?? Assumed(1f); set => given = value; }
    }

    public sealed class AudioSource : Behaviour
    {
        public AudioClip? clip
        {
            get => Alive(field);
            set => field = Logged(value);
        } = new() { name = "clip" };
        public float volume
        {
            get => Alive(field);
            set => field = Logged(Mathf.Clamp01(value));
        } = 1f;
        public float pitch { get => Alive(field); set => field = Logged(value); } = 1f;
        public float spatialBlend { get => Alive(field); set => field = Logged(value); }
        public float panStereo { get => Alive(field); set => field = Logged(value); }
        public bool loop { get => Alive(field); set => field = Logged(value); }
        public bool mute { get => Alive(field); set => field = Logged(value); }
        public bool playOnAwake { get => Alive(field); set => field = Logged(value); } = true;
        public Audio.AudioMixerGroup? outputAudioMixerGroup
        {
            get => Alive(field);
            set => field = Logged(value);
        }
        public float time { get => Assumed(0f); set => Logged(value); }
        public bool isPlaying => Assumed(false);

        public void Play() => LogCall();
        public void PlayDelayed(float delay) => LogCall($"{delay}");
        public void PlayOneShot(AudioClip? clip) => LogCall($"{clip}");
        public void PlayOneShot(AudioClip? clip, float volume) => LogCall($"{clip}, {volume}");
        public void Pause() => LogCall();
        public void UnPause() => LogCall();
        public void Stop() => LogCall();

        public static void PlayClipAtPoint(AudioClip? clip, Vector3 position) =>
            PlayClipAtPoint(clip, position, volume: 1f);
        public static void PlayClipAtPoint(AudioClip? clip, Vector3 position, float volume)
        {
            Garbage.Note("AudioSource.PlayClipAtPoint");
            Journal.Log($"AudioSource.PlayClipAtPoint({clip}, {position}, {volume})");
        }
    }

    public sealed class AudioListener : Behaviour
    {
        static readonly Object settings = new() { name = nameof(AudioListener) };

        public static float volume { get; set => field = settings.Logged(value); } = 1f;
        public static bool pause { get; set => field = settings.Logged(value); }
    }
}

namespace UnityEngine.Audio
{
    public sealed class AudioMixerGroup : Object;

    public sealed class AudioMixer : Object
    {
        readonly System.Collections.Generic.Dictionary<string, float> exposed = [];

        public bool SetFloat(string name, float value)
        {
            LogCall($"{name:q}, {value}");
            using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
            exposed[name] = value;
            return true;
        }

        public bool GetFloat(string name, out float value)
        {
            if (!exposed.TryGetValue(name, out value)) value = Assumed(0f);
            return true;
        }
    }
}
