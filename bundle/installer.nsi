; The installer, for one user and with no admin rights. packing.py defines the names in ${...}.
Target amd64-unicode
Name "Solar"
OutFile "${INSTALLER}"
Icon "${ICON}"
UninstallIcon "${ICON}"
RequestExecutionLevel user
ManifestDPIAware true
BrandingText "Solar ${VERSION}"

!include LogicLib.nsh
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Solar"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Solar.Session"

InstallDir "$LOCALAPPDATA\Programs\Solar"
InstallDirRegKey HKCU "${LISTED}" "InstallLocation"
DirText "Solar will be installed for you alone, and added to your Start menu. It needs no admin rights."
UninstallText "This removes the program. Your results, saved sessions and lesson progress stay where they are."

Page directory
PageEx instfiles
    CompletedText "Done. Solar is in your Start menu."
PageExEnd
UninstPage uninstConfirm
UninstPage instfiles

!macro Fail message
    MessageBox MB_ICONEXCLAMATION "${message}" /SD IDOK
    SetErrorLevel 2
    Abort
!macroend

; Windows will not open a program's file for writing while it runs.
!macro RefuseIfRunning
    ${If} ${FileExists} "$INSTDIR\runtime\python312.dll"
        ClearErrors
        FileOpen $0 "$INSTDIR\runtime\python312.dll" a
        ${If} ${Errors}
            !insertmacro Fail "Solar is open, or its folder is read-only. Close Solar, and try again."
        ${EndIf}
        FileClose $0
    ${EndIf}
!macroend

!macro RefreshIcons
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"  ; SHCNE_ASSOCCHANGED
!macroend

Section
    !insertmacro RefuseIfRunning
    ${If} ${FileExists} "$INSTDIR\Uninstall Solar.exe"  ; an earlier version knows its own files
        ExecWait '"$INSTDIR\Uninstall Solar.exe" /S _?=$INSTDIR'
    ${EndIf}
    ClearErrors
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\Uninstall Solar.exe"
    ${IfNot} ${Errors}
        File /r "${BUNDLE}/*"
    ${EndIf}
    ${If} ${Errors}
        !insertmacro Fail "Could not write to $INSTDIR. Choose a folder of your own, with ${MEGABYTES} MB free."
    ${EndIf}
    CreateShortcut "$SMPROGRAMS\Solar.lnk" "$INSTDIR\Solar.exe"

    WriteRegStr HKCU "${CLASSES}\.solar" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Solar session"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\Solar.exe,0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\Solar.exe" open "%1"'
    !insertmacro RefreshIcons

    WriteRegStr HKCU "${LISTED}" "DisplayName" "Solar"
    WriteRegStr HKCU "${LISTED}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTED}" "DisplayIcon" "$INSTDIR\Solar.exe"
    WriteRegStr HKCU "${LISTED}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${LISTED}" "UninstallString" '"$INSTDIR\Uninstall Solar.exe"'
    WriteRegStr HKCU "${LISTED}" "QuietUninstallString" '"$INSTDIR\Uninstall Solar.exe" /S'
    WriteRegDWORD HKCU "${LISTED}" "EstimatedSize" ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTED}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTED}" "NoRepair" 1
SectionEnd

Section Uninstall
    !insertmacro RefuseIfRunning
    !include "${REMOVALS}"  ; each installed file by name, so that anyone's own files there survive
    Delete "$SMPROGRAMS\Solar.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.solar" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.solar"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${LISTED}"
    !insertmacro RefreshIcons
    Delete "$INSTDIR\Uninstall Solar.exe"
    RMDir "$INSTDIR"
SectionEnd
