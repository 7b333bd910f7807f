; The Windows installer. It installs for one user, so it needs no administrator.
; It only ever deletes what it has installed. Games and settings are in another folder, and stay.
; Defined by the caller: VERSION, WORK (the build's folder) and OUTPUT.

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define NAME "FPS Chess"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\fpschess"
!define SUFFIX_KEY "Software\Classes\.fpschess"
!define TYPE "fpschess.game"
!define TYPE_KEY "Software\Classes\${TYPE}"

Unicode true
Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "GPL-3.0-or-later"

!define MUI_ICON "${WORK}\fpschess.ico"
!define MUI_UNICON "${WORK}\fpschess.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}\sidebar.bmp"
!define MUI_DIRECTORYPAGE_TEXT_TOP "If this folder holds an older ${NAME}, it is replaced. Your games and settings stay."
!define MUI_FINISHPAGE_TITLE "${NAME} is installed"
!define MUI_FINISHPAGE_TEXT "It is in the Start menu.$\n$\nWhen Windows asks whether it may use the network, allow it."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Play now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your games and settings stay in $LOCALAPPDATA\fpschess."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RequireWritable
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Function RequireWritable
    ClearErrors
    CreateDirectory "$INSTDIR"
    GetTempFileName $0 "$INSTDIR"
    ${If} ${Errors}
        MessageBox MB_ICONEXCLAMATION "You may not write to that folder. Choose one of your own."
        Abort
    ${EndIf}
    Delete $0
FunctionEnd

; A program that runs cannot be opened for writing.
!macro AWAIT_CLOSED FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Close it, then choose Retry." \
            /SD IDCANCEL IDRETRY +2
        Abort "${NAME} is still running, so nothing was changed."
    ${Loop}
!macroend

!macro REMOVE_PROGRAM
    !insertmacro AWAIT_CLOSED "${PROGRAM}"
    !insertmacro AWAIT_CLOSED "$INSTDIR\fpschess.exe"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\fpschess.exe"
    RMDir /r "$INSTDIR\fpschess-files"
!macroend

Section
    ; A library left over from another version could be loaded in place of the right one.
    !insertmacro REMOVE_PROGRAM
    SetOutPath "$INSTDIR"
    File /r "${WORK}\fpschess\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${KEY}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${KEY}" NoModify 1
    WriteRegDWORD HKCU "${KEY}" NoRepair 1
    ${GetSize} "$INSTDIR\fpschess-files" /S=0K $0 $1 $2
    WriteRegDWORD HKCU "${KEY}" EstimatedSize $0

    WriteRegStr HKCU "${SUFFIX_KEY}" "" "${TYPE}"
    WriteRegStr HKCU "${TYPE_KEY}" "" "${NAME} game"
    WriteRegStr HKCU "${TYPE_KEY}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${TYPE_KEY}\shell\open\command" "" '"${PROGRAM}" replay "%1"'
    ${RefreshShellIcons}
SectionEnd

Section Uninstall
    !insertmacro REMOVE_PROGRAM
    Delete "$INSTDIR\LICENSE.txt"
    Delete "$INSTDIR\THIRD-PARTY.txt"
    Delete "$INSTDIR\fpschess-source.tar.gz"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"
    ; Another program may have taken the suffix since.
    ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
    ${If} $0 == "${TYPE}"
        DeleteRegKey HKCU "${SUFFIX_KEY}"
    ${EndIf}
    DeleteRegKey HKCU "${TYPE_KEY}"
    ${RefreshShellIcons}
    DeleteRegKey HKCU "${KEY}"
SectionEnd
