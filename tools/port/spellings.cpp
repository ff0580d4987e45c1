#include "tools/port/spellings.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/ranges.h>

#include "tools/support/names.hpp"

namespace tracecmp::port {
namespace {

using enum Holding;

constexpr auto type_table = std::to_array<TypeSpelling>({
    {"void", "void"},
    {"bool", "bool"},
    {"char", "char16_t"},
    {"int", "int"},
    {"uint", "unsigned"},
    {"long", "std::int64_t"},
    {"ulong", "std::uint64_t"},
    {"short", "std::int16_t"},
    {"ushort", "std::uint16_t"},
    {"byte", "std::uint8_t"},
    {"sbyte", "std::int8_t"},
    {"float", "float"},
    {"double", "double"},
    {"string", "String"},
    {"List<>", "List<$*>"},
    {"List.Enumerator<>", "List<$*>::Enumerator"},
    {"Queue<>", "Queue<$*>"},
    {"Queue.Enumerator<>", "Queue<$*>::Enumerator"},
    {"Exception", "Exception"},
    {"ArgumentException", "ArgumentException"},
    {"ArgumentOutOfRangeException", "ArgumentOutOfRangeException"},
    {"DivideByZeroException", "DivideByZeroException"},
    {"IndexOutOfRangeException", "IndexOutOfRangeException"},
    {"InvalidOperationException", "InvalidOperationException"},
    {"MissingReferenceException", "MissingReferenceException"},
    {"NullReferenceException", "NullReferenceException"},
    {"OverflowException", "OverflowException"},

    {"Vector2", "Vector2"},
    {"Vector3", "Vector3"},
    {"Quaternion", "Quaternion"},
    {"Color", "Color"},
    {"Color32", "Color32"},
    {"Keyframe", "Keyframe"},
    {"WeightedMode", "WeightedMode"},
    {"KeyCode", "KeyCode"},
    {"Space", "Space"},
    {"Scene", "Unsimulated"},
    {"AnimatorStateInfo", "Unsimulated"},
    {"AnimationCurve", "Curve", by_ref},
    {"AsyncOperation", "AsyncOperation", by_ref},
    {"UnityEvent", "UnityEvent<>", by_ref},
    {"UnityEvent<>", "UnityEvent<$*>", by_ref},
    {"Object", "UnityObject", by_ref},
    {"GameObject", "GameObject", by_ref},
    {"Component", "Component", by_ref},
    {"Behaviour", "Component", by_ref},
    {"MonoBehaviour", "MonoBehaviour", by_ref},
    {"Transform", "Transform", by_ref},
    {"RectTransform", "RectTransform", by_ref},
    {"Material", "Material", by_ref},

    {"IEnumerator", "IEnumerator", iterator},
    {"IEnumerable<>", "Sequence<$*>", iterator, "IEnumerable<$*>"},
    {"IEnumerable.Enumerator<>", "IEnumeratorOf<$*>", by_ref},
    {"Transform.Enumerator", "Children"},
    {"Coroutine", "Coroutine", instruction},
    {"YieldInstruction", "YieldInstruction", instruction, "Object"},
    {"CustomYieldInstruction", "YieldInstruction", instruction, "Object"},
    {"WaitForSeconds", "YieldInstruction", instruction, "WaitForSeconds"},
    {"WaitForSecondsRealtime", "YieldInstruction", instruction, "WaitForSecondsRealtime"},
    {"WaitForFixedUpdate", "YieldInstruction", instruction, "WaitForFixedUpdate"},
    {"WaitForEndOfFrame", "YieldInstruction", instruction, "WaitForEndOfFrame"},
    {"WaitUntil", "YieldInstruction", instruction, "WaitUntil"},
    {"WaitWhile", "YieldInstruction", instruction, "WaitWhile"},
});

/// Members whose C++ name is their own in snake_case. A property is a function, and has another
/// with `set_` before its name. But a field is a field, and so is each of the `constants`.
struct RegularMembers {
    std::string_view owners;
    /// What stands before a static one.
    std::string_view scope;
    std::string_view names;
    std::string_view constants = {};
};

constexpr auto regular_members = std::to_array<RegularMembers>({
    {"Mathf", "mathf",
     "Sin Cos Tan Asin Acos Atan Atan2 Sqrt Pow Exp Log Log10 Abs Sign Floor Ceil Round FloorToInt "
     "CeilToInt RoundToInt Min Max Clamp Clamp01 Lerp LerpUnclamped LerpAngle InverseLerp "
     "MoveTowards MoveTowardsAngle SmoothStep Repeat PingPong DeltaAngle GammaToLinearSpace "
     "LinearToGammaSpace Approximately PerlinNoise Infinity NegativeInfinity Epsilon"},
    {"Vector2 Vector3", "",
     "x y z magnitude sqrMagnitude normalized Set Normalize Scale Magnitude SqrMagnitude Distance "
     "Dot Cross Min Max Lerp LerpUnclamped MoveTowards ClampMagnitude Project ProjectOnPlane "
     "Reflect Angle SignedAngle Slerp SlerpUnclamped RotateTowards Perpendicular",
     "zero one left right up down forward back positiveInfinity negativeInfinity"},
    {"Quaternion", "",
     "x y z w normalized eulerAngles Euler AngleAxis FromToRotation LookRotation Inverse Normalize "
     "Dot Angle Lerp LerpUnclamped Slerp SlerpUnclamped RotateTowards Set ToAngleAxis "
     "SetLookRotation",
     "identity"},
    {"Color Color32", "", "r g b a grayscale maxColorComponent linear gamma Lerp LerpUnclamped",
     "white black clear gray grey red green blue cyan magenta yellow"},
    {"Keyframe", "", "", "time value inTangent outTangent inWeight outWeight weightedMode"},
    {"AnimationCurve", "", "length Evaluate AddKey RemoveKey MoveKey SmoothTangents"},
    {"Random", "Random",
     "value Range insideUnitCircle insideUnitSphere onUnitSphere rotation rotationUniform "
     "InitState"},
    {"Time", "Time",
     "time deltaTime unscaledDeltaTime unscaledTime fixedDeltaTime frameCount timeScale"},
    {"Input", "Input",
     "anyKey GetKey GetKeyDown GetKeyUp GetMouseButton GetMouseButtonDown GetMouseButtonUp "
     "GetAxis"},
    {"Object Component GameObject", "", "name gameObject transform"},
    {"GameObject", "", "activeSelf activeInHierarchy SetActive CompareTag"},
    {"Behaviour", "", "enabled isActiveAndEnabled"},
    {"MonoBehaviour", "", "StopAllCoroutines"},
    {"Transform RectTransform", "",
     "position rotation localPosition localRotation localScale lossyScale eulerAngles "
     "localEulerAngles right up forward anchoredPosition SetPositionAndRotation Translate Rotate "
     "RotateAround LookAt TransformDirection TransformVector TransformPoint "
     "InverseTransformDirection InverseTransformVector InverseTransformPoint parent root SetParent "
     "childCount GetChild Find IsChildOf DetachChildren"},
    {"SpriteRenderer Graphic Light TextMesh Material", "", "color"},
    {"Text TMP_Text TextMesh InputField", "", "text"},
    {"CanvasGroup TMP_Text", "", "alpha"},
    {"Renderer Graphic", "", "material"},
    {"Material", "", "SetColor GetColor"},
    {"Button", "", "onClick"},
    {"UnityEvent UnityEventBase", "", "Invoke AddListener RemoveListener RemoveAllListeners"},
    {"AsyncOperation", "", "isDone progress", "allowSceneActivation"},
    {"List", "",
     "Count Add AddRange Insert Remove RemoveAt RemoveAll Clear Reverse Find FindIndex Exists "
     "IndexOf Contains ForEach ToArray"},
    {"Queue", "", "Count Enqueue Dequeue Peek Clear Contains ToArray"},
    {"Array", "", "Length"},
    {"string", "String",
     "Length IsNullOrEmpty IsNullOrWhiteSpace Substring Remove Insert Contains StartsWith EndsWith "
     "IndexOf LastIndexOf Replace ToUpper ToLower PadLeft PadRight"},
    {"char", "character",
     "IsWhiteSpace IsDigit IsLetter IsLetterOrDigit IsUpper IsLower IsPunctuation ToUpper ToLower"},
});

/// The key is "Owner.member", then the parameters' types if only that overload is meant, and then
/// "=" for an assignment. "new" is a constructor, and "[]" an indexer.
struct IrregularMember {
    std::string_view key;
    std::string_view cpp;
    std::string_view machine = {};
};

constexpr auto irregular_members = std::to_array<IrregularMember>({
    // Waits
    {"WaitForSeconds.new", "seconds($1)", "make<WaitForSeconds>($1)"},
    {"WaitForSecondsRealtime.new", "realtime_seconds($1)", "make<WaitForSecondsRealtime>($1)"},
    {"WaitForFixedUpdate.new", "fixed_update()", "make<WaitForFixedUpdate>()"},
    {"WaitForEndOfFrame.new", "end_of_frame()", "make<WaitForEndOfFrame>()"},
    {"WaitUntil.new", "until($1)", "make<WaitUntil>($1)"},
    {"WaitWhile.new", "as_long_as($1)", "make<WaitWhile>($1)"},
    {"MonoBehaviour.StartCoroutine(IEnumerator)", "$.start_coroutine($1)"},
    {"MonoBehaviour.StopCoroutine(string)", "$.stop_coroutine($c1)"},
    {"MonoBehaviour.StopCoroutine", "$.stop_coroutine($1)"},
    {"MonoBehaviour.CancelInvoke", "$.cancel_invoke($*)"},
    {"MonoBehaviour.IsInvoking", "$.is_invoking($*)"},

    // Maths
    {"Mathf.PI", "mathf::pi"},
    {"Mathf.Deg2Rad", "mathf::deg_to_rad"},
    {"Mathf.Rad2Deg", "mathf::rad_to_deg"},
    {"Mathf.Min(float[])", "mathf::min({$i1})"},
    {"Mathf.Max(float[])", "mathf::max({$i1})"},
    {"Mathf.Min(int[])", "mathf::min({$i1})"},
    {"Mathf.Max(int[])", "mathf::max({$i1})"},
    {"Mathf.SmoothDamp", "mathf::smooth_damp($1, $2, $3, $4, $5, $6)"},
    {"Mathf.SmoothDampAngle", "mathf::smooth_damp_angle($1, $2, $3, $4, $5, $6)"},
    {"Vector2.SmoothDamp", "Vector2::smooth_damp($1, $2, $3, $4, $5, $6)"},
    {"Vector3.SmoothDamp", "Vector3::smooth_damp($1, $2, $3, $4, $5, $6)"},
    {"Vector2.new", "Vector2{$*}"},
    {"Vector3.new", "Vector3{$*}"},
    {"Quaternion.new", "Quaternion{$*}"},
    {"Color.new", "Color{$*}"},
    {"Color32.new", "Color32{$*}"},
    {"Keyframe.new", "Keyframe{$*}"},
    {"Vector2.[]", "$0[$1]"},
    {"Vector3.[]", "$0[$1]"},
    {"Color.[]", "$0[$1]"},
    {"Vector2.Equals(Vector2)", "$.equals($1)"},
    {"Vector3.Equals(Vector3)", "$.equals($1)"},
    {"Color.Equals(Color)", "$.equals($1)"},
    {"Color.HSVToRGB", "Color::hsv_to_rgb($*)"},
    {"Color.RGBToHSV", "Color::rgb_to_hsv($*)"},
    {"Random.ColorHSV", "Random::color_hsv($*)"},
    {"Random.RandomRange", "Random::range($1, $2)"},
    {"AnimationCurve.new()", "make<Curve>()"},
    {"AnimationCurve.new", "make<Curve>(AnimationCurve{$i1})"},
    {"AnimationCurve.Linear", "make<Curve>(AnimationCurve::linear($*))"},
    {"AnimationCurve.EaseInOut", "make<Curve>(AnimationCurve::ease_in_out($*))"},
    {"AnimationCurve.Constant", "make<Curve>(AnimationCurve::constant($*))"},
    {"AnimationCurve.[]", "(*$0)[$1]"},
    {"Math.Abs", "math::abs<$R>($1)"},
    {"Math.Min", "math::min<$R>($1, $2)"},
    {"Math.Max", "math::max<$R>($1, $2)"},
    {"Math.Floor(double)", "std::floor($1)"},
    {"Math.Ceiling(double)", "std::ceil($1)"},
    {"Math.Round(double)", "std::nearbyint($1)"},
    {"Math.Sqrt", "std::sqrt($1)"},
    {"Math.Sin", "std::sin($1)"},
    {"Math.Cos", "std::cos($1)"},
    {"Math.Pow", "std::pow($1, $2)"},
    {"int.MaxValue", "std::numeric_limits<int>::max()"},
    {"int.MinValue", "std::numeric_limits<int>::min()"},
    {"float.MaxValue", "std::numeric_limits<float>::max()"},
    {"float.MinValue", "std::numeric_limits<float>::lowest()"},
    {"float.Epsilon", "mathf::epsilon"},
    {"float.IsNaN", "std::isnan($1)"},
    {"float.IsInfinity", "std::isinf($1)"},

    // The clock and input
    {"Time.timeSinceLevelLoad", "Time::time()"},
    {"Time.smoothDeltaTime", "Time::delta_time()"},
    {"Time.realtimeSinceStartup", "Time::unscaled_time()"},
    {"Input.anyKeyDown", "Input::any_key()"},
    {"Input.GetButton", "Input::get_key($1)"},
    {"Input.GetButtonDown", "Input::get_key_down($1)"},
    {"Input.GetButtonUp", "Input::get_key_up($1)"},
    {"Input.GetAxisRaw", "Input::get_axis($1)"},

    // The log
    {"Debug.Log", "Debug::log($t1)$_"},
    {"Debug.LogWarning", "Debug::log_warning($t1)$_"},
    {"Debug.LogError", "Debug::log_error($t1)$_"},
    {"Debug.DrawLine", "Debug::draw($*)"},
    {"Debug.DrawRay", "Debug::draw($*)"},
    {"MonoBehaviour.print", "Debug::log($t1)"},

    // Objects
    {"Object.Destroy", "destroy($*)"},
    {"Object.DestroyImmediate", "destroy_immediate($1)$_"},
    {"Object.Equals", "is_equal($0, $1)"},
    {"Object.DontDestroyOnLoad", "dont_destroy_on_load($1)"},
    {"Object.Instantiate", "instantiate($*)"},
    {"Object.FindObjectOfType(bool)", "find_object_of_type<$T>($1)"},
    {"Object.FindObjectOfType()", "find_object_of_type<$T>()"},
    {"Object.FindFirstObjectByType", "find_object_of_type<$T>()"},
    {"Object.FindAnyObjectByType", "find_object_of_type<$T>()"},
    {"Object.FindObjectsOfType(bool)", "find_objects_of_type<$T>($1)"},
    {"Object.FindObjectsOfType()", "find_objects_of_type<$T>()"},
    {"GameObject.new()", "Scene::current().add_object()"},
    {"GameObject.new(string)", "Scene::current().add_object($1)"},
    {"GameObject.Find", "find_object($1)"},
    {"GameObject.FindWithTag", "find_with_tag($1)"},
    {"GameObject.FindGameObjectWithTag", "find_with_tag($1)"},
    {"GameObject.FindGameObjectsWithTag", "find_all_with_tag($1)"},
    {"GameObject.tag", "$.tag()"},
    {"GameObject.tag=", "$.set(\"tag\", $v)"},
    {"GameObject.GetComponent()", "$.get_component<$T>()"},
    {"GameObject.TryGetComponent", "$.try_get_component($1)"},
    {"GameObject.GetComponents", "$.get_components<$T>()"},
    {"GameObject.GetComponentInChildren", "$.get_component_in_children<$T>($*)"},
    {"GameObject.GetComponentsInChildren", "$.get_components_in_children<$T>($*)"},
    {"GameObject.GetComponentInParent", "$.get_component_in_parent<$T>($*)"},
    {"GameObject.GetComponentsInParent", "$.get_components_in_parent<$T>($*)"},
    {"GameObject.AddComponent()", "$.add_component<$T>()"},
    {"Component.tag", "$.game_object()->tag()"},
    {"Component.tag=", "$.game_object()->set(\"tag\", $v)"},
    {"Component.CompareTag", "$.game_object()->compare_tag($1)"},
    {"Component.GetComponent()", "$.get_component<$T>()"},
    {"Component.TryGetComponent", "$.game_object()->try_get_component($1)"},
    {"Component.GetComponents", "$.game_object()->get_components<$T>()"},
    {"Component.GetComponentInChildren", "$.game_object()->get_component_in_children<$T>($*)"},
    {"Component.GetComponentsInChildren", "$.game_object()->get_components_in_children<$T>($*)"},
    {"Component.GetComponentInParent", "$.game_object()->get_component_in_parent<$T>($*)"},
    {"Component.GetComponentsInParent", "$.game_object()->get_components_in_parent<$T>($*)"},
    {"RectTransform.anchoredPosition3D", "$.local_position()"},
    {"RectTransform.anchoredPosition3D=", "$.set_local_position($v)"},
    {"Graphic.rectTransform", "as_rect($.transform())"},
    {"Camera.main", "main_camera()"},

    // Components that do a little more than log
    {"Camera.backgroundColor", "$.color()"},
    {"Camera.backgroundColor=", "$.set_color($v)"},
    {"Renderer.sharedMaterial", "$.shared_material()"},
    {"Renderer.sharedMaterial=", "$.set_material($v)"},
    {"Selectable.image", "$.get_component<ComponentKind<\"Image\">>()"},
    {"Material.new(Material)", "$1->copy()"},
    {"Material.SetFloat", "$.call_and_keep(\"SetFloat\", $1, $2)"},
    {"Material.SetInt", "$.call_and_keep(\"SetInt\", $1, $2)"},
    {"Material.GetFloat", "$.get($1, 0.0f)"},
    {"Material.GetInt", "$.get($1, 0)"},
    {"Material.HasProperty", "$.get(\"HasProperty\", true)$_"},
    {"Shader.PropertyToID", "id_of_name($1)"},
    {"Animator.StringToHash", "id_of_name($1)"},
    {"Animator.SetBool", "$.call_and_keep(\"SetBool\", $1, $2)"},
    {"Animator.SetFloat", "$.call_and_keep(\"SetFloat\", $1, $2)$_"},
    {"Animator.SetInteger", "$.call_and_keep(\"SetInteger\", $1, $2)"},
    {"Animator.GetBool", "$.get($1, false)"},
    {"Animator.GetFloat", "$.get($1, 0.0f)"},
    {"Animator.GetInteger", "$.get($1, 0)"},
    {"Animator.GetCurrentAnimatorStateInfo", "$.unsimulated(\"state\")$_"},
    {"AudioSource.volume", "$.get(\"volume\", 1.0f)"},
    {"AudioSource.volume=", "$.set(\"volume\", mathf::clamp01($v))"},
    {"AudioSource.clip", R"($.get("clip", make<UnityObject>("AudioClip", "clip")))"},
    {"AudioSource.clip=", "$.set(\"clip\", $v)"},
    {"AudioSource.time", "$.get(\"playback time\", 0.0f)"},
    {"AudioClip.length", "$.get(\"length\", 1.0f)"},
    {"Image.fillAmount", "$.get(\"fillAmount\", 1.0f)"},
    {"Image.fillAmount=", "$.set(\"fillAmount\", mathf::clamp01($v))"},
    {"Light.intensity", "$.get(\"intensity\", 1.0f)"},
    {"Light.intensity=", "$.set(\"intensity\", mathf::max($v, 0.0f))"},
    {"Slider.value", "$.get(\"value\", 0.0f)"},
    {"Slider.value=", "$.set_slider_value($v)"},
    {"TMP_Text.SetText(string, bool)", "$.set_text($1)$_"},
    {"TMP_Text.ForceMeshUpdate", "static_cast<void>($.text())$_"},
    {"TMP_Text.textInfo", "$0"},
    {"TMP_TextInfo.characterCount", "$0->character_count()"},
    {"MeshFilter.mesh", R"($.get("mesh", Ref<UnityObject>{}))"},
    {"MeshFilter.mesh=", "$.set(\"mesh\", $v)"},
    {"MeshFilter.sharedMesh", R"($.get("mesh", Ref<UnityObject>{}))"},
    {"MeshFilter.sharedMesh=", "$.set(\"mesh\", $v)"},
    {"Rigidbody.position", "$.transform()->position()"},
    {"Rigidbody.position=", "$.transform()->set_position($v)"},
    {"Rigidbody.MovePosition", "$.transform()->set_position($1)"},
    {"Rigidbody.rotation", "$.transform()->rotation()"},
    {"Rigidbody.rotation=", "$.transform()->set_rotation($v)"},
    {"Rigidbody.MoveRotation", "$.transform()->set_rotation($1)"},
    {"Rigidbody.linearVelocity", "$.get(\"velocity\", Vector3{})"},
    {"Rigidbody.linearVelocity=", "$.set(\"velocity\", $v)"},
    {"Rigidbody.AddForce(float, float, float, ForceMode)",
     "$.call(\"AddForce\", Vector3{$1, $2, $3}, $4)"},
    {"Rigidbody2D.position", "Vector2{$.transform()->position()}"},
    {"Rigidbody2D.position=", "$.transform()->set_position_2d($v)"},
    {"Rigidbody2D.MovePosition", "$.transform()->set_position_2d($1)"},
    {"Rigidbody2D.rotation", "$.transform()->euler_angles().z"},
    {"Rigidbody2D.rotation=", "$.transform()->set_euler_angles({0.0f, 0.0f, $v})"},
    {"Rigidbody2D.MoveRotation", "$.transform()->set_euler_angles({0.0f, 0.0f, $1})"},
    {"Rigidbody2D.linearVelocity", "$.get(\"velocity\", Vector2{})"},
    {"Rigidbody2D.linearVelocity=", "$.set(\"velocity\", $v)"},
    {"UnityEvent.new", "make<$R>()"},
    {"SceneManager.GetActiveScene", "Unsimulated{}"},
    {"SceneManager.LoadSceneAsync",
     "AsyncOperation::logged(\"SceneManager.LoadSceneAsync\", $1)$_"},
    {"SceneManager.UnloadSceneAsync",
     "AsyncOperation::logged(\"SceneManager.UnloadSceneAsync\", $1)"},
    {"PlayerPrefs.SetInt", "PlayerPrefs::set(\"SetInt\", $1, $2)"},
    {"PlayerPrefs.SetFloat", "PlayerPrefs::set(\"SetFloat\", $1, $2)"},
    {"PlayerPrefs.SetString", "PlayerPrefs::set(\"SetString\", $1, $2)"},
    {"PlayerPrefs.GetInt(string)", "PlayerPrefs::get(\"GetInt\", $1, 0)"},
    {"PlayerPrefs.GetFloat(string)", "PlayerPrefs::get(\"GetFloat\", $1, 0.0f)"},
    {"PlayerPrefs.GetString(string)", R"(PlayerPrefs::get<String>("GetString", $1, ""))"},
    {"PlayerPrefs.GetInt", "PlayerPrefs::get(\"GetInt\", $1, $2)"},
    {"PlayerPrefs.GetFloat", "PlayerPrefs::get(\"GetFloat\", $1, $2)"},
    {"PlayerPrefs.GetString", "PlayerPrefs::get<String>(\"GetString\", $1, $2)"},
    {"PlayerPrefs.HasKey", "PlayerPrefs::has_key($1)"},

    // Overloads that leave out an argument which is logged all the same
    {"Rigidbody.AddForce(Vector3)", "$.call(\"AddForce\", $1, usual_force_mode)"},
    {"Rigidbody.AddRelativeForce(Vector3)", "$.call(\"AddRelativeForce\", $1, usual_force_mode)"},
    {"Rigidbody.AddTorque(Vector3)", "$.call(\"AddTorque\", $1, usual_force_mode)"},
    {"Rigidbody.AddForce(float, float, float)",
     "$.call(\"AddForce\", Vector3{$1, $2, $3}, usual_force_mode)"},
    {"Rigidbody.AddForceAtPosition(Vector3, Vector3)",
     "$.call(\"AddForceAtPosition\", $*, usual_force_mode)"},
    {"Rigidbody.AddExplosionForce(float, Vector3, float)",
     "$.call(\"AddExplosionForce\", $*, 0.0f, usual_force_mode)"},
    {"Rigidbody.AddExplosionForce(float, Vector3, float, float)",
     "$.call(\"AddExplosionForce\", $*, usual_force_mode)"},
    {"Rigidbody2D.AddForce(Vector2)", "$.call(\"AddForce\", $1, usual_force_mode)"},
    {"Rigidbody2D.AddRelativeForce(Vector2)", "$.call(\"AddRelativeForce\", $1, usual_force_mode)"},
    {"Rigidbody2D.AddTorque(float)", "$.call(\"AddTorque\", $1, usual_force_mode)"},
    {"Physics.IgnoreCollision(Collider, Collider)",
     "log_call(\"Physics.IgnoreCollision\", $*, true)"},
    {"Physics.IgnoreLayerCollision(int, int)",
     "log_call(\"Physics.IgnoreLayerCollision\", $*, true)"},
    {"Physics2D.IgnoreCollision(Collider2D, Collider2D)",
     "log_call(\"Physics2D.IgnoreCollision\", $*, true)"},
    {"Physics2D.IgnoreLayerCollision(int, int)",
     "log_call(\"Physics2D.IgnoreLayerCollision\", $*, true)"},
    {"AudioSource.PlayClipAtPoint(AudioClip, Vector3)",
     "log_call(\"AudioSource.PlayClipAtPoint\", $*, 1.0f)"},
    {"SceneManager.LoadScene", "log_call(\"SceneManager.LoadScene\", $1)$_"},

    // C#'s library
    {"List.new()", "$R::of({})"},
    {"List.new(int)", "$R::of({})$_"},
    {"List.new(IEnumerable)", "$R::from($1)"},
    {"List.[]", "$0[$1]"},
    {"List.[]=", "$.set($1, $v)"},
    {"Queue.new()", "$R::empty()"},
    {"Queue.new(int)", "$R::empty()$_"},
    {"Queue.new(IEnumerable)", "$R::from($1)"},
    {"string.[]", "$0[$1]"},
    {"string.Empty", "\"\""},
    {"string.new(char, int)", "String::repeat($1, $2)"},
    {"string.Equals(string)", "$.equals($1)"},
    {"string.Trim()", "$.trim()"},
    {"string.TrimStart()", "$.trim_start()"},
    {"string.TrimEnd()", "$.trim_end()"},
    {"string.ToCharArray()", "Array<char16_t>::from($0)"},
    {"string.Split(char, StringSplitOptions)", "Array<String>::from($.split($1))"},
    {"Environment.NewLine", R"("\n")"},
    {"Exception.Message", "$.what()"},
    {"Exception.new(string)", "Exception{$1}"},
    {"ArgumentException.new(string)", "ArgumentException{$1}"},
    {"InvalidOperationException.new(string)", "InvalidOperationException{$1}"},
    {"NullReferenceException.new(string)", "NullReferenceException{$1}"},
    {"NotImplementedException.new()", "Exception{\"The method or operation is not implemented.\"}"},
});

bool has_word(std::string_view words, std::string_view word) {
    return std::ranges::any_of(std::views::split(words, ' '),
                               [&](auto each) { return std::string_view{each} == word; });
}

std::string parameter_list(const Script& script, const Member& member) {
    std::vector<std::string> names;
    for (const Member::Parameter& parameter : member.parameters) {
        const Type& type = script.types[parameter.type];
        names.push_back(type.kind == Type::Kind::array
                            ? script.types[type.arguments.front()].name + "[]"
                            : type.name);
    }
    return fmt::format("({})", fmt::join(names, ", "));
}

std::optional<std::string> regular_spelling(const Member& member, const std::string& owner,
                                            Access access) {
    for (const RegularMembers& row : regular_members) {
        const bool is_constant = has_word(row.constants, member.name);
        if (!has_word(row.owners, owner) || !(is_constant || has_word(row.names, member.name)))
            continue;
        const std::string scope = row.scope.empty() ? owner : std::string{row.scope};
        const std::string before = member.is_static ? scope + "::" : "$.";
        const std::string name = snake_case(member.name);
        if (is_constant || member.is_field())
            return access == Access::use ? std::optional{before + name} : std::nullopt;
        if (access == Access::use) return before + name + "($*)";
        // The fixed step cannot be changed here.
        if (name != "fixed_delta_time") return fmt::format("{}set_{}($v)", before, name);
    }
    return std::nullopt;
}

} // namespace

const TypeSpelling* type_spelling(std::string_view name, std::size_t type_arguments) {
    const std::string key = std::string{name} + (type_arguments > 0 ? "<>" : "");
    const auto* found = std::ranges::find(type_table, key, &TypeSpelling::csharp);
    return found != type_table.end() ? found : nullptr;
}

std::optional<std::string> member_spelling(const Script& script, const Member& member,
                                           Access access, bool is_for_machine) {
    const std::string& owner = script.types[member.owner].name;
    std::string name = member.is_constructor() ? "new" : member.name;
    if (name == "this[]") name = "[]";
    const std::string key = owner + '.' + name;
    const std::string suffix = access == Access::assign ? "=" : "";
    const std::string overload = key + parameter_list(script, member);
    for (const std::string& wanted : {overload + suffix, key + suffix}) {
        const auto* row = std::ranges::find(irregular_members, wanted, &IrregularMember::key);
        if (row != irregular_members.end())
            return std::string{is_for_machine && !row->machine.empty() ? row->machine : row->cpp};
    }
    return regular_spelling(member, owner, access);
}

} // namespace tracecmp::port
