; Installs dist/Whyfor for one user, with no administrator rights, and lets .why files open by double click.
; makensis -DVERSION=1.2.3 installer.nsi
ManifestDPIAware true
RequestExecutionLevel user

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh

!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Whyfor"

Name "Whyfor"
BrandingText "Whyfor ${VERSION}"
OutFile "..\dist\Whyfor-${VERSION}-windows-x64-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Whyfor"
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Whyfor"
VIAddVersionKey /LANG=0 FileDescription "Whyfor setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

!define MUI_ICON "..\resources\icons\whyfor.ico"
!define MUI_UNICON "..\resources\icons\whyfor.ico"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Whyfor.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Korean

LangString Welcome ${LANG_ENGLISH} "This installs Whyfor for you alone. It needs no administrator rights and no network.$\r$\n$\r$\nAfterwards, double-click a .why file to open it."
LangString Welcome ${LANG_KOREAN} "현재 사용자 계정에만 Whyfor를 설치합니다. 관리자 권한과 네트워크는 필요하지 않습니다.$\r$\n$\r$\n설치한 뒤에는 .why 파일을 두 번 클릭해 여세요."
LangString Running ${LANG_ENGLISH} "Whyfor is open. Save your work, close it, and try again."
LangString Running ${LANG_KOREAN} "Whyfor가 실행 중입니다. 작업을 저장하고 닫은 뒤 다시 시도하세요."

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed program
    ${Do}
        ${IfNot} ${FileExists} "$INSTDIR\${program}"
            ${Break}
        ${EndIf}
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

; Only our own files go: a user may have saved theirs in this folder.
!macro RemoveProgram
    !insertmacro WaitUntilClosed Whyfor.exe
    !insertmacro WaitUntilClosed whyfor-console.exe
    ${If} ${FileExists} "$INSTDIR\_internal\explain_core"
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    Delete "$INSTDIR\Whyfor.exe"
    Delete "$INSTDIR\whyfor-console.exe"
    Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "..\dist\Whyfor\*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Whyfor.lnk" "$INSTDIR\Whyfor.exe"

    WriteRegStr HKCU "${CLASSES}\.why" "" "Whyfor.File"
    WriteRegStr HKCU "${CLASSES}\Whyfor.File" "" "Whyfor"
    WriteRegStr HKCU "${CLASSES}\Whyfor.File\DefaultIcon" "" "$INSTDIR\Whyfor.exe,0"
    WriteRegStr HKCU "${CLASSES}\Whyfor.File\shell\open\command" "" '"$INSTDIR\Whyfor.exe" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${ENTRY}" DisplayName "Whyfor"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\Whyfor.exe"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Whyfor.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.why" ""
    ${If} $0 == "Whyfor.File"
        DeleteRegKey HKCU "${CLASSES}\.why"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\Whyfor.File"
    DeleteRegKey HKCU "${ENTRY}"
    ${RefreshShellIcons}
SectionEnd
