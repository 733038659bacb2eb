/* Starts the bundle's Python on `-m solar`, with the same arguments.
 *
 * It is built twice. Solar.exe opens no console. Solar.com (FOR_TERMINAL) is the one that a terminal
 * picks for `solar`, and waits for.
 */
#include <windows.h>
#include <shlwapi.h>
#include <stdio.h>

#define LONGEST 32768    /* characters in a path or a command line */
#define ERROR_WAS_SHOWN 2 /* the status with which solar/cli/double_click.py ends after showing one */

static DWORD kind_of(DWORD stream) {
    return GetFileType(GetStdHandle(stream));
}

static BOOL started_from_terminal(void) {
#ifdef FOR_TERMINAL
    DWORD process; /* alone in its console, it was double-clicked in mistake for Solar.exe */
    BOOL alone = GetConsoleProcessList(&process, 1) == 1 && kind_of(STD_OUTPUT_HANDLE) == FILE_TYPE_CHAR;
    return !(alone && FreeConsole());
#else
    return kind_of(STD_OUTPUT_HANDLE) != FILE_TYPE_UNKNOWN || kind_of(STD_ERROR_HANDLE) != FILE_TYPE_UNKNOWN ||
           AttachConsole(ATTACH_PARENT_PROCESS);
#endif
}

static void complain(BOOL terminal, const wchar_t *format, DWORD code) {
    wchar_t message[512];
    swprintf(message, ARRAYSIZE(message), format, code);
    if (terminal)
        fwprintf(stderr, L"%ls\n", message);
    else
        MessageBoxW(NULL, message, L"Solar", MB_ICONERROR | MB_SETFOREGROUND);
}

/* The same settings as PROCESSORS in program.py. With neither, Solar compiles for the processor it finds. */
static void choose_kernels(void) {
    const wchar_t *name = NULL, *features = NULL;
    if (__builtin_cpu_supports("x86-64-v3")) {
        name = L"x86-64-v3";
        features = L"+avx2";
    } else if (__builtin_cpu_supports("x86-64-v2")) {
        name = L"x86-64-v2";
        features = L"+sse4.2";
    }
    SetEnvironmentVariableW(L"NUMBA_CPU_NAME", name);
    SetEnvironmentVariableW(L"NUMBA_CPU_FEATURES", features);
}

/* matplotlib's list of fonts goes with the rest of what Solar keeps. */
static void choose_font_cache(void) {
    static wchar_t folder[LONGEST];
    ExpandEnvironmentStringsW(L"%LOCALAPPDATA%\\solar\\Cache\\matplotlib", folder, LONGEST);
    if (folder[0] != L'%')
        SetEnvironmentVariableW(L"MPLCONFIGDIR", folder);
}

static BOOL WINAPI leave_ctrl_c_to_python(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

int wmain(void) {
    static wchar_t folder[LONGEST], python[LONGEST], command[2 * LONGEST];
    BOOL terminal = started_from_terminal();
    GetModuleFileNameW(NULL, folder, LONGEST);
    *wcsrchr(folder, L'\\') = L'\0';
    swprintf(python, LONGEST, L"%ls\\runtime\\%ls", folder, terminal ? L"python.exe" : L"pythonw.exe");
    swprintf(command, ARRAYSIZE(command), L"\"%ls\" -B -m solar %ls", python, PathGetArgsW(GetCommandLineW()));
    if (!PathFileExistsW(python)) {
        complain(terminal,
                 L"Solar cannot find its runtime folder. If Solar is still in its zip file, right-click that "
                 L"and choose Extract All. Keep Solar.exe in the folder that it came in.", 0);
        return 1;
    }
    choose_kernels();
    choose_font_cache();
    SetConsoleCtrlHandler(leave_ctrl_c_to_python, TRUE);

    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    DWORD flags = 0, console;
    if (terminal) {
        start.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
        start.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
        start.hStdError = GetStdHandle(STD_ERROR_HANDLE);
        if (!GetConsoleProcessList(&console, 1))
            flags = CREATE_NO_WINDOW; /* there is no console to share, and python.exe would open one */
    }
    PROCESS_INFORMATION child;
    if (!CreateProcessW(python, command, NULL, NULL, terminal, flags, NULL, NULL, &start, &child)) {
        complain(terminal,
                 L"Windows would not start Solar (error %lu). Ask your IT department to allow the programs in "
                 L"Solar's runtime folder.", GetLastError());
        return 1;
    }
    if (!terminal) { /* the pointer shows as busy until this program first asks for a message */
        MSG message;
        WaitForInputIdle(child.hProcess, 10000);
        PostMessageW(NULL, WM_NULL, 0, 0);
        GetMessageW(&message, NULL, 0, 0);
    }
    DWORD status;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    if (!terminal && status != 0 && status != ERROR_WAS_SHOWN)
        complain(terminal,
                 L"Solar stopped unexpectedly (code 0x%lX). Start it again, and it will offer any work that it "
                 L"had saved. If it will not start, unzip or install it afresh.", status);
    return status;
}
