; -*- coding: utf-8 -*-
; The Windows installer. It installs for one user, so it asks for no administrator.
; installers.py defines APP, ICON, TARGET and VERSION.
!if /FileExists "${NSISDIR}\Stubs\zlib-amd64-unicode" ; Debian's NSIS has it, and a 64-bit Wine runs nothing else.
  Target amd64-unicode
!else
  Unicode true
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Paravent"
OutFile "${TARGET}"
BrandingText "Paravent ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Paravent"

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define PROGRAM "$INSTDIR\Paravent.exe"
!define CLASSES "Software\Classes"
!define KIND "Paravent.Campaign"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Paravent"
!define WINDOWS_10_1809 17763

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "$(WELCOME)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(KEPT)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French

LangString WELCOME ${LANG_ENGLISH} "Paravent ${VERSION} will be installed for you alone, and added to the Start menu. A double click on a campaign will open it.$\n$\nIf Paravent is already installed, it is replaced. Your campaigns are kept."
LangString WELCOME ${LANG_FRENCH} "Paravent ${VERSION} va être installé pour votre compte, et ajouté au menu Démarrer. Un double clic sur une campagne l’ouvrira.$\n$\nSi Paravent est déjà installé, il est remplacé. Vos campagnes sont conservées."
LangString KEPT ${LANG_ENGLISH} "Paravent will be removed. Your campaigns, backups and preferences are kept."
LangString KEPT ${LANG_FRENCH} "Paravent va être désinstallé. Vos campagnes, sauvegardes et préférences sont conservées."
LangString CAMPAIGN ${LANG_ENGLISH} "Paravent campaign"
LangString CAMPAIGN ${LANG_FRENCH} "Campagne Paravent"
LangString RUNNING ${LANG_ENGLISH} "Paravent is open. Close it, then try again."
LangString RUNNING ${LANG_FRENCH} "Paravent est ouvert. Fermez-le, puis réessayez."
LangString TOO_OLD ${LANG_ENGLISH} "Paravent needs 64-bit Windows 10 (1809) or later."
LangString TOO_OLD ${LANG_FRENCH} "Paravent demande Windows 10 (1809) ou plus récent, en 64 bits."

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed file
  ${DoWhile} ${FileExists} "${file}"
    ClearErrors
    FileOpen $0 "${file}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(RUNNING)" /SD IDCANCEL IDCANCEL`
      Abort "$(RUNNING)"
    ${EndIf}
  ${Loop}
!macroend

; By name, so that a campaign saved in this folder stays.
!macro RemoveApp
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\paravent-cli.exe"
  Delete "${PROGRAM}"
  Delete "$INSTDIR\paravent-cli.exe"
  Delete "$INSTDIR\examples\middle_way.py"
  RMDir "$INSTDIR\examples"
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
!macroend

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

Section
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} ${WINDOWS_10_1809}
    MessageBox MB_ICONSTOP "$(TOO_OLD)" /SD IDOK
    Abort "$(TOO_OLD)"
  ${EndIf}
  !insertmacro RemoveApp
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Paravent.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\.paravent" "" "${KIND}"
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "$(CAMPAIGN)"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro TellExplorer

  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${LISTED}" EstimatedSize $0
  WriteRegStr HKCU "${LISTED}" DisplayName "Paravent"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveApp
  Delete "$SMPROGRAMS\Paravent.lnk"
  DeleteRegKey HKCU "${CLASSES}\.paravent"
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  DeleteRegKey HKCU "${LISTED}"
  !insertmacro TellExplorer
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
