; Installs Trainwatch for one user, without administrator rights. make_packages.py defines the names in capitals.
Target amd64-unicode
Name Trainwatch
OutFile "${INSTALLER}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "Trainwatch ${VERSION}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Trainwatch"
!define LOGIN_KEY "Software\Microsoft\Windows\CurrentVersion\Run"
!define LOGIN_VALUE "Trainwatch watcher"
InstallDir "$LOCALAPPDATA\Programs\Trainwatch"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include user_path.nsh

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\trainwatch.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString StillRunning ${LANG_ENGLISH} "Trainwatch is still running, so nothing was changed.$\n$\nQuit its window, \
    and end its watcher with:$\ntrainwatch-cli watch --end$\n$\nYour jobs will go on running."
LangString StillRunning ${LANG_SIMPCHINESE} "Trainwatch 仍在运行，因此未作任何更改。$\n$\n请退出其窗口，\
    并用以下命令结束后台监控：$\ntrainwatch-cli watch --end$\n$\n你的任务会继续运行。"

; Windows cannot replace a program that runs. The user ends it, because a watcher that is ended unasked would leave
; jobs unguarded. A silent installation exits with status 2 instead.
!macro RequireNotRunning program
    ${DoWhile} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

Section
    ; A folder that holds other files gets one of our own inside it, so that none of them is overwritten.
    ${DirState} "$INSTDIR" $0
    ${If} $0 = 1
    ${AndIfNot} ${FileExists} "$INSTDIR\uninstall-trainwatch.exe"
    ${AndIfNot} ${FileExists} "$INSTDIR\trainwatch.exe"
        StrCpy $INSTDIR "$INSTDIR\Trainwatch"
    ${EndIf}
    !insertmacro RequireNotRunning trainwatch.exe
    !insertmacro RequireNotRunning trainwatch-cli.exe
    ; An earlier release knows which of its files to delete. Another program's uninstaller has another name.
    ${If} ${FileExists} "$INSTDIR\uninstall-trainwatch.exe"
        ExecWait '"$INSTDIR\uninstall-trainwatch.exe" /S /FILES-ONLY _?=$INSTDIR'
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${FILES}"
    WriteUninstaller "$INSTDIR\uninstall-trainwatch.exe"
    CreateShortcut "$SMPROGRAMS\Trainwatch.lnk" "$INSTDIR\trainwatch.exe"
    !insertmacro AddToUserPath

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Trainwatch
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\trainwatch.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-trainwatch.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall-trainwatch.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KIB}
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; The user's settings and remembered runs stay.
Section Uninstall
    !insertmacro RequireNotRunning trainwatch.exe
    !insertmacro RequireNotRunning trainwatch-cli.exe
    !include "${REMOVAL}"
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /FILES-ONLY $1
    ${IfNot} ${Errors}
        SetErrorLevel 0
        Quit
    ${EndIf}

    Delete "$INSTDIR\uninstall-trainwatch.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Trainwatch.lnk"
    !insertmacro RemoveFromUserPath
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ; A portable copy's watcher goes on starting at login.
    ReadRegStr $0 HKCU "${LOGIN_KEY}" "${LOGIN_VALUE}"
    StrCpy $1 "$INSTDIR\"
    System::Call 'shlwapi::StrStrIW(w r0, w r1) p .r2'
    ${If} $2 Z<> 0
        DeleteRegValue HKCU "${LOGIN_KEY}" "${LOGIN_VALUE}"
    ${EndIf}
SectionEnd
