@echo off
rem Double-click this on Windows. It finds a Python that is new enough, and leaves the rest to launch.py.
setlocal
if not exist "%~dp0launch.py" goto still_zipped

rem Each is tried out, because "python" may be no more than a signpost to the Microsoft Store.
set FOUND=
call :try py -3
call :try python
call :try python3
if defined FOUND goto start

set LANGUAGE=en
for /f "tokens=3" %%L in ('reg query "HKCU\Control Panel\International" /v LocaleName') do set LANGUAGE=%%L
set LANGUAGE=%LANGUAGE:~0,2%
if "%LANGUAGE%"=="nn" set LANGUAGE=nb
if not exist "%~dp0src\yatzy\i18n\words\%LANGUAGE%\no-python.txt" set LANGUAGE=en
chcp 65001 >nul
type "%~dp0src\yatzy\i18n\words\%LANGUAGE%\no-python.txt"
goto stay_open

rem Python has had tomllib since 3.11.
:try
if defined FOUND exit /b
call %* -c "import tomllib" <nul >nul 2>nul
if "%errorlevel%"=="0" set FOUND=%*
exit /b

:start
call %FOUND% "%~dp0launch.py" %*
if "%errorlevel%"=="0" exit /b 0
goto stay_open

rem Explorer runs a file from inside a zip on its own, so the folder of words is not there.
:still_zipped
echo Pak zip-filen ud, og start Yatzy fra den nye mappe.
echo Packa upp zip-filen och starta Yatzy i den nya mappen.
echo Pakk ut zip-filen, og start Yatzy fra den nye mappen.
echo Extract the zip file, and start Yatzy from the new folder.

:stay_open
echo.
pause
exit /b 1
