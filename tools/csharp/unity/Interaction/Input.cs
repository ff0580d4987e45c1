// The old input manager, fed by --press. There is no pointer and no touch screen.
using StandIn;

namespace UnityEngine;

public enum KeyCode
{
    None, Backspace = 8, Tab, Return = 13, Pause = 19, Escape = 27, Space = 32, Quote = 39,
    Plus = 43, Comma, Minus, Period, Slash,
    Alpha0, Alpha1, Alpha2, Alpha3, Alpha4, Alpha5, Alpha6, Alpha7, Alpha8, Alpha9,
    Semicolon = 59, Equals = 61, LeftBracket = 91, Backslash, RightBracket, BackQuote = 96,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Delete = 127,
    Keypad0 = 256, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9,
    KeypadPeriod, KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter, KeypadEquals,
    UpArrow, DownArrow, RightArrow, LeftArrow, Insert, Home, End, PageUp, PageDown,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    CapsLock = 301, RightShift = 303, LeftShift, RightControl, LeftControl, RightAlt, LeftAlt,
    Mouse0 = 323, Mouse1, Mouse2, Mouse3, Mouse4,
    JoystickButton0 = 330, JoystickButton1, JoystickButton2, JoystickButton3,
}

public static class Input
{
    public static bool anyKey => Keyboard.IsAnyDown();
    public static bool anyKeyDown => Keyboard.IsAnyDown();
    public static int touchCount => Journal.Assume("Input.touchCount", 0);
    public static Touch[] touches => new Touch[touchCount];
    public static Vector3 acceleration => Journal.Assume("Input.acceleration", Vector3.zero);
    public static Vector3 mousePosition => Journal.Assume("Input.mousePosition", Vector3.zero);
    public static Vector2 mouseScrollDelta => Journal.Assume("the mouse wheel", Vector2.zero);

    public static Touch GetTouch(int index) => touches[index];

    public static bool GetKey(KeyCode key) => Keyboard.WasDown(key, framesAgo: 0);
    public static bool GetKeyDown(KeyCode key) => GetKey(key);
    public static bool GetKeyUp(KeyCode key) => Keyboard.WasDown(key, framesAgo: 1) && !GetKey(key);

    public static bool GetKey(string name) => Keyboard.WasDown(name, framesAgo: 0);
    public static bool GetKeyDown(string name) => GetKey(name);
    public static bool GetKeyUp(string name) => Keyboard.WasDown(name, 1) && !GetKey(name);

    public static bool GetButton(string buttonName) => GetKey(buttonName);
    public static bool GetButtonDown(string buttonName) => GetKey(buttonName);
    public static bool GetButtonUp(string buttonName) => GetKeyUp(buttonName);

    public static bool GetMouseButton(int button) => GetKey(KeyCode.Mouse0 + button);
    public static bool GetMouseButtonDown(int button) => GetKey(KeyCode.Mouse0 + button);
    public static bool GetMouseButtonUp(int button) => GetKeyUp(KeyCode.Mouse0 + button);

    /// <summary>Not smoothed: the same as GetAxisRaw.</summary>
    public static float GetAxis(string axisName) => GetAxisRaw(axisName);

    public static float GetAxisRaw(string axisName)
    {
        switch (axisName)
        {
            case "Horizontal":
                return Held(KeyCode.D, KeyCode.RightArrow) - Held(KeyCode.A, KeyCode.LeftArrow);
            case "Vertical":
                return Held(KeyCode.W, KeyCode.UpArrow) - Held(KeyCode.S, KeyCode.DownArrow);
            default:
                Journal.Notice($"the axis {axisName:q} is 0, or 1 in the frames given to --press");
                return GetKey(axisName) ? 1f : 0f;
        }
    }

    static float Held(KeyCode one, KeyCode other) => GetKey(one) || GetKey(other) ? 1f : 0f;
}
