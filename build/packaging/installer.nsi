; Installs for this user alone, so Windows asks for no administrator. VERSION and OUTPUT come from the command line.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Sitekeep"

Name "Sitekeep"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Sitekeep"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"
BrandingText "Sitekeep ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "Sitekeep"
VIAddVersionKey /LANG=0 "ProductVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "FileDescription" "Sitekeep installer"
VIAddVersionKey /LANG=0 "LegalCopyright" "The Sitekeep authors, MIT licence"

!define MUI_ICON "sitekeep.ico"
!define MUI_UNICON "sitekeep.ico"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\sitekeep.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(SitesStay)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "SimpChinese"

LangString Welcome ${LANG_ENGLISH} "Sitekeep keeps websites on your own computer, to read and search offline.$\n$\nIt is installed for you alone, and needs no administrator."
LangString Welcome ${LANG_SIMPCHINESE} "Sitekeep 把网站保存在你自己的电脑上，供离线阅读和搜索。$\n$\n它只为当前用户安装，不需要管理员权限。"
LangString SitesStay ${LANG_ENGLISH} "Sitekeep will be removed. The sites that you saved stay on this computer."
LangString SitesStay ${LANG_SIMPCHINESE} "即将卸载 Sitekeep。你保存的网站仍会留在这台电脑上。"
LangString StillOpen ${LANG_ENGLISH} "Sitekeep is still open. Close it, then choose Retry."
LangString StillOpen ${LANG_SIMPCHINESE} "Sitekeep 仍在运行。请先关闭它，再选择“重试”。"
LangString TooOld ${LANG_ENGLISH} "Sitekeep needs 64-bit Windows 10 or later."
LangString TooOld ${LANG_SIMPCHINESE} "Sitekeep 需要 64 位的 Windows 10 或更新版本。"

; A running program cannot be opened for writing. Asking before any change leaves no half of an installation.
!macro AwaitClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY`
      Abort
    ${EndIf}
  ${Loop}
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro AwaitClosed "sitekeep.exe"
  !insertmacro AwaitClosed "sitekeep-cli.exe"
  SetOutPath "$INSTDIR"
  File "sitekeep.exe" "sitekeep-cli.exe" "LICENSE.txt" "THIRD-PARTY-NOTICES.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Sitekeep.lnk" "$INSTDIR\sitekeep.exe"

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Sitekeep"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\sitekeep.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "The Sitekeep authors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" $0
SectionEnd

; Only what was installed is removed: the folder may have come to hold something else.
Section "Uninstall"
  !insertmacro AwaitClosed "sitekeep.exe"
  !insertmacro AwaitClosed "sitekeep-cli.exe"
  Delete "$INSTDIR\sitekeep.exe"
  Delete "$INSTDIR\sitekeep-cli.exe"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Sitekeep.lnk"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
