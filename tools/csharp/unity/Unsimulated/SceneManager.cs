// Loading a scene is logged, and changes nothing: the script goes on in the scene that it is in.
using StandIn;

namespace UnityEngine
{
    /// <summary>
    /// A load that takes no time. Yielding one costs a frame, like any other object.
    /// </summary>
    public class AsyncOperation : YieldInstruction
    {
        /// <summary>Where Unity's progress rests while activation is held back.</summary>
        const float Loaded = 0.9f;

        public bool allowSceneActivation { get; set; } = true;
        public bool isDone => Journal.Assume("AsyncOperation.isDone", allowSceneActivation);

        public float progress =>
            Journal.Assume("AsyncOperation.progress", allowSceneActivation ? 1f : Loaded);
    }
}

namespace UnityEngine.SceneManagement
{
    public enum LoadSceneMode { Single, Additive }

    public struct Scene
    {
        public readonly string name => Journal.Assume("Scene.name", "Stage");
        public readonly int buildIndex => Journal.Assume("Scene.buildIndex", 0);
        public readonly bool isLoaded => Journal.Assume("Scene.isLoaded", true);
    }

    public static class SceneManager
    {
        public static int sceneCountInBuildSettings =>
            Journal.Assume("SceneManager.sceneCountInBuildSettings", 1);

        public static event Events.UnityAction<Scene, LoadSceneMode> sceneLoaded
        {
            add => Journal.Notice($"SceneManager.sceneLoaded is never raised");
            remove { }
        }

        public static Scene GetActiveScene() => default;

        /// <summary>The scene is a name or a build index.</summary>
        public static void LoadScene<T>(T sceneName, LoadSceneMode mode = default) =>
            Journal.Log($"SceneManager.LoadScene({sceneName:q})");

        public static AsyncOperation LoadSceneAsync<T>(T sceneName, LoadSceneMode mode = default)
        {
            Journal.Log($"SceneManager.LoadSceneAsync({sceneName:q})");
            return new AsyncOperation();
        }

        public static AsyncOperation UnloadSceneAsync<T>(T sceneName)
        {
            Journal.Log($"SceneManager.UnloadSceneAsync({sceneName:q})");
            return new AsyncOperation();
        }
    }
}
