; Adds the program's folder to the user's PATH, and takes it out again.
; NSIS reads a text of 1024 characters or more as an empty one, and writing that back would destroy a long PATH.
; So the value is kept in memory of our own, and only Windows' functions touch it.

!define PATH_BYTES 131072 ; Twice the 32,767 wide characters that a variable can hold.

; Leaves the open key in $0, and in $1 the PATH with ";" before and after it. $2 is 0 if it could be read, or is not set.
!macro ReadUserPath
    System::Call 'advapi32::RegCreateKeyExW(p 0x80000001, w "Environment", i 0, p 0, i 0, i 3, p 0, *p .r0, p 0)'
    System::Alloc ${PATH_BYTES}
    Pop $1
    System::Call 'kernel32::lstrcpyW(p r1, w ";")'
    IntPtrOp $3 $1 + 2
    ; 0x10000006 takes a plain or an expandable text, and leaves its %VARIABLES% as they are.
    System::Call 'advapi32::RegGetValueW(p r0, p 0, w "Path", i 0x10000006, p 0, p r3, *i 65536) i .r2'
    ${If} $2 = 2
        StrCpy $2 0
    ${EndIf}
    System::Call 'kernel32::lstrcatW(p r1, w ";")'
!macroend

; Stores the text at $1 without its first and last character, and tells Explorer, which starts the next terminal.
!macro WriteUserPath
    System::Call 'kernel32::lstrlenW(p r1) i .r4'
    ${If} $4 <= 2
        System::Call 'advapi32::RegDeleteValueW(p r0, w "Path")'
    ${Else}
        IntOp $4 $4 - 1
        IntOp $4 $4 * 2
        IntPtrOp $3 $1 + $4
        System::Call 'kernel32::lstrcpyW(p r3, w "")'
        IntPtrOp $3 $1 + 2
        System::Call 'advapi32::RegSetValueExW(p r0, w "Path", i 0, i 2, p r3, i r4)'
    ${EndIf}
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

!macro CloseUserPath
    System::Free $1
    System::Call 'advapi32::RegCloseKey(p r0)'
!macroend

; Leaves in $5 the address of our entry with the ";" before it, or 0.
!macro FindOwnEntry
    StrCpy $6 ";$INSTDIR;"
    System::Call 'shlwapi::StrStrIW(p r1, w r6) p .r5'
!macroend

!macro AddToUserPath
    !insertmacro ReadUserPath
    !insertmacro FindOwnEntry
    ${If} $2 = 0
    ${AndIf} $5 Z= 0
        System::Call 'kernel32::lstrlenW(p r1) i .r4'
        ${If} $4 = 2
            System::Call 'kernel32::lstrcpyW(p r1, w ";")'
        ${EndIf}
        StrCpy $6 "$INSTDIR;"
        System::Call 'kernel32::lstrcatW(p r1, w r6)'
        !insertmacro WriteUserPath
    ${EndIf}
    !insertmacro CloseUserPath
!macroend

!macro RemoveFromUserPath
    !insertmacro ReadUserPath
    !insertmacro FindOwnEntry
    ${If} $2 = 0
    ${AndIf} $5 Z<> 0
        StrLen $4 ";$INSTDIR"
        IntOp $4 $4 * 2
        IntPtrOp $3 $5 + $4
        System::Call 'kernel32::lstrlenW(p r3) i .r4'
        IntOp $4 $4 + 1
        IntOp $4 $4 * 2
        System::Call 'kernel32::RtlMoveMemory(p r5, p r3, p r4)'
        !insertmacro WriteUserPath
    ${EndIf}
    !insertmacro CloseUserPath
!macroend
